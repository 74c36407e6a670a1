import { hash } from "node:crypto"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import { memoize } from "../../base/memoize.js"
import type { FileFailed, Range, Stat } from "../files/files.js"
import { Files } from "../files/files.js"
import type { GitFailed } from "../git/errors.js"
import { gitProcess } from "../git/process.js"
import type { Question } from "../git/questions.js"
import { Questions } from "../git/questions.js"
import { pause } from "../pause.js"

/** Watches all that some work reads from git and the disk, so that a later run can tell whether any of it has changed. */

export interface Inputs {
  /** Each with a digest of its answer. */
  readonly questions: ReadonlyArray<readonly [Question, string]>
  readonly reads: ReadonlyArray<readonly [how: "read" | "list", path: string, digest: string]>
  /** Those that were only looked for are among them. */
  readonly paths: ReadonlyArray<string>
  /** One digest of all their sizes, times, inodes and modes. */
  readonly stamps: string
}

export interface Watcher {
  readonly watching: <A, E, R>(work: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>
  /** The work then need not ask again what this has asked. */
  readonly areUnchanged: (inputs: Inputs) => Effect.Effect<boolean>
  /** What the work read; `undefined` if some of it could change unnoticed. */
  readonly inputs: () => Inputs | undefined
}

/** These are given ids, which settle their answers, except where a clone lacks an object. */
const SETTLED = ["cat-file", "diff-tree", "log", "ls-tree", "merge-base"]
const MISSING = /^[0-9a-f]{40,64}(?= missing$)/gm
const UNREADABLE = /(?<=^fatal: unable to read )[0-9a-f]{40,64}$/gm

const digestOf = (content: Buffer | string): string => hash("sha1", content, "base64")

const stampsOf = (paths: ReadonlyArray<string>, statOf: (path: string) => Stat | undefined): string => {
  const numbers = new Float64Array(5 * paths.length)
  paths.forEach((path, at) => {
    const stat = statOf(path)
    if (stat) numbers.set([stat.size, stat.mtimeMs, stat.ctimeMs, stat.inode, stat.permissions], 5 * at)
  })
  return digestOf(Buffer.from(numbers.buffer))
}

/** A file that changed after `settledMs` could change again and keep its timestamps. */
export const watcherOver = (files: Files["Type"], root: string, settledMs: number): Watcher => {
  const statOf = memoize(files.stat)
  const answers = new Map<string, Buffer>()
  const [paths, questions, reads] = [
    new Set<string>(),
    new Map<string, Inputs["questions"][0]>(),
    [] as Array<Inputs["reads"][0]>,
  ]
  let lost = false

  const stat = (path: string): Stat | undefined => {
    const found = statOf(path)
    lost ||= found !== undefined && found.ctimeMs >= settledMs
    if (!lost) paths.add(path)
    return found
  }
  const noting = <A, E>(asking: Effect.Effect<A, E>, note: (answer: A) => void): Effect.Effect<A, E> =>
    Effect.onExit(asking, (exit) => Effect.sync(() => (Exit.isSuccess(exit) ? note(exit.value) : (lost = true))))
  const contentOf = (answer: Buffer | ReadonlyArray<string> | undefined): string =>
    answer === undefined ? "" : digestOf(Buffer.isBuffer(answer) ? answer : answer.join("/"))
  const watched: Files["Type"] = {
    ...files,
    stat,
    // The stat comes first, so that a change during the read shows in the next run.
    peek: (path: string, range?: Range) => {
      stat(path)
      return files.peek(path, range)
    },
    linkTarget: (path) => stat(path) && files.linkTarget(path),
    read: (path) => noting(files.read(path), (bytes) => reads.push(["read", path, contentOf(bytes)])),
    list: (path) => noting(files.list(path), (names) => reads.push(["list", path, contentOf(names)])),
  }
  const note = (question: Question, answer: Buffer | string): void =>
    void questions.set(JSON.stringify(question), [question, digestOf(answer)])
  const noteLacking = (ids: ReadonlyArray<string> | null): boolean => {
    const answer = ids?.map((id) => `${id} missing\n`).join("")
    if (answer)
      note({ args: ["cat-file", "--batch-check"], call: { input: answer.replaceAll(" missing", "") } }, answer)
    return answer !== undefined
  }
  const ask: Questions["Type"]["ask"] = (question, asking) => {
    if (SETTLED.some((name) => question.args.includes(name)))
      return Effect.tapBoth(asking, {
        onSuccess: (answer) =>
          Effect.sync(() => answer.includes(" missing\n") && noteLacking(answer.toString("latin1").match(MISSING))),
        onFailure: ({ stderr }) => Effect.sync(() => noteLacking(stderr.match(UNREADABLE)) || (lost = true)),
      })
    const known = answers.get(JSON.stringify(question))
    return noting(known ? Effect.succeed(known) : asking, (answer) => {
      answers.set(JSON.stringify(question), answer)
      note(question, answer)
    })
  }

  const askAgain = ([question, digest]: Inputs["questions"][0]): Effect.Effect<boolean, GitFailed> =>
    Effect.map(gitProcess(root).bytes(question.args, question.call), (answer) => {
      answers.set(JSON.stringify(question), answer)
      return digestOf(answer) === digest
    })
  const readAgain = ([how, path, digest]: Inputs["reads"][0]): Effect.Effect<boolean, FileFailed> =>
    Effect.map<Buffer | ReadonlyArray<string> | undefined, FileFailed, never, boolean>(
      files[how](path),
      (answer) => contentOf(answer) === digest,
    )

  return {
    watching: (work) =>
      work.pipe(
        Effect.provideService(Files, watched),
        Effect.provideService(Questions, { ask, lost: () => void (lost = true) }),
      ),
    areUnchanged: (inputs) =>
      Effect.all(
        [
          ...inputs.questions.map(askAgain),
          ...inputs.reads.map(readAgain),
          // Git is started first, and works meanwhile.
          Effect.map(pause, () => stampsOf(inputs.paths, statOf) === inputs.stamps),
        ] as Array<Effect.Effect<boolean, GitFailed | FileFailed>>,
        { concurrency: "unbounded" },
      ).pipe(
        Effect.map((same) => same.every(Boolean)),
        Effect.orElseSucceed(() => false),
      ),
    inputs: () =>
      lost
        ? undefined
        : { questions: [...questions.values()], reads, paths: [...paths], stamps: stampsOf([...paths], statOf) },
  }
}
