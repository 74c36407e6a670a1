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
import { editedAmong, stampsOf } from "./stamps.js"

/** Watches all that some work reads from git and the disk, so that a later run can tell whether any of it has changed. */

export interface Inputs {
  /** Each with a digest of its answer. */
  readonly questions: ReadonlyArray<readonly [Question, string]>
  readonly reads: ReadonlyArray<readonly [how: "read" | "list", path: string, digest: string]>
  /** Those that were only looked for are among them. */
  readonly paths: ReadonlyArray<string>
  readonly stamps: string
}

export interface Watcher {
  readonly watching: <A, E, R>(work: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>
  /** The files that were edited; `undefined` if anything else has changed. The work need not ask again what this has asked. */
  readonly editedSince: (inputs: Inputs) => Effect.Effect<ReadonlyArray<string> | undefined>
  /** It could change again and keep its timestamps. */
  readonly isUnsettled: (path: string) => boolean
  /** What the work read, with what the results that it took over had read; `undefined` if some cannot be had again. */
  readonly inputs: (takenOver?: Inputs) => Inputs | undefined
}

/** These are given ids, which settle their answers, except where a clone lacks an object. */
const SETTLED = ["cat-file", "diff-tree", "log", "ls-tree", "merge-base"]
const MISSING = /^[0-9a-f]{40,64}(?= missing$)/gm
const UNREADABLE = /(?<=^fatal: unable to read )[0-9a-f]{40,64}$/gm

const digestOf = (content: Buffer | string): string => hash("sha1", content, "base64")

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
    paths.add(path)
    return statOf(path)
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
    editedSince: (inputs) =>
      Effect.zipWith(
        Effect.all(
          [...inputs.questions.map(askAgain), ...inputs.reads.map(readAgain)] as Array<
            Effect.Effect<boolean, GitFailed | FileFailed>
          >,
          { concurrency: "unbounded" },
        ),
        // Git is started first, and works meanwhile.
        Effect.map(pause, () => editedAmong(inputs.stamps, inputs.paths.map(statOf))),
        (same, edited) => (same.every(Boolean) ? edited?.map((at) => inputs.paths[at] ?? "") : undefined),
        { concurrent: true },
      ).pipe(Effect.orElseSucceed(() => undefined)),
    isUnsettled: (path) => (statOf(path)?.ctimeMs ?? 0) >= settledMs,
    inputs: (takenOver) => {
      for (const path of takenOver?.paths ?? []) paths.add(path)
      for (const each of takenOver?.questions ?? []) questions.set(JSON.stringify(each[0]), each)
      if (lost) return undefined
      return {
        questions: [...questions.values()],
        reads: [...new Map([...(takenOver?.reads ?? []), ...reads].map((read) => [String(read), read])).values()],
        paths: [...paths],
        stamps: stampsOf([...paths].map(statOf), settledMs),
      }
    },
  }
}
