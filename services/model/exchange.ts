/** `exchange:DIR`: requests and answers as files, so that the coding agent that ran us can be the model. */
import { join } from "node:path"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type * as Schema from "effect/Schema"
import type { FileFailed, Files } from "../files/files.js"
import { AwaitingAnswers } from "./model.js"
import { type Call, decodeAnswer, parseAnswer, sizeOf } from "./provider.js"

/** A request names paths. Seen by git, it would count as referring to them, and so change the next request. */
const IGNORE = "/.gitignore\n*.request.json\n*.answer.json\n"

interface Open {
  readonly text: string
  readonly requestFile: string
  readonly answerFile: string
  /** What is wrong with the answer, if there is one. */
  readonly problem: string | undefined
}

/** A value a line, since agents' readers cut long lines. Indentation would be a tenth of what they pay for. */
const fileOf = (request: Call["request"], answer_file: string): string =>
  `${JSON.stringify({ ...request, answer_file }, null, 1).replace(/\n +/g, "\n")}\n`

const whatToDo = (open: ReadonlyArray<Open>): string =>
  [
    `Waiting for ${open.length === 1 ? "1 answer" : `${open.length} answers`}. Nothing in the repository has changed.`,
    `To read: ${sizeOf(open.map(({ text }) => text))}.`,
    ...open.map(({ requestFile, answerFile, problem }) =>
      problem === undefined
        ? `  Read ${requestFile}, and write ${answerFile}`
        : `  Mend ${answerFile}: it ${problem}. The schema is in ${requestFile}`,
    ),
    "Each request is complete in itself: follow its `instructions` for its `input`, and answer with one JSON value that fits its `schema`.",
    "Then run the same command again. It may have another round of requests.",
  ].join("\n")

/** A `.gitignore` of the user's is never changed, so the files then get a folder of their own. */
const hiddenIn = (files: Files["Type"], folder: string): Effect.Effect<string, FileFailed> =>
  Effect.map(files.read(join(folder, ".gitignore")), (bytes) => {
    const lines = new TextDecoder().decode(bytes).split(/\r?\n/)
    return !bytes || lines.includes("*") || lines.includes("*.request.json")
      ? folder
      : join(folder, "dochygiene-exchange")
  })

/** The answers to a whole round or, with every open request written, what to do about them. */
export const exchange = <A, I>(
  files: Files["Type"],
  named: string,
  calls: ReadonlyArray<Call>,
  schema: Schema.Schema<A, I>,
): Effect.Effect<ReadonlyArray<unknown>, AwaitingAnswers | FileFailed> =>
  Effect.gen(function* () {
    const folder = yield* hiddenIn(files, named)
    const answers: Array<unknown> = []
    const open = new Map<string, Open>()
    for (const { id, request } of calls) {
      const stem = join(folder, id)
      const [requestFile, answerFile] = [`${stem}.request.json`, `${stem}.answer.json`]
      const bytes = yield* files.read(answerFile)
      const answer = bytes && parseAnswer(new TextDecoder().decode(bytes))
      const fit = answer && Either.flatMap(answer, (value) => Either.map(decodeAnswer(schema, value), () => value))
      if (fit?._tag === "Right") answers.push(fit.right)
      else open.set(stem, { text: fileOf(request, answerFile), requestFile, answerFile, problem: fit?.left })
    }
    if (open.size === 0) return answers

    const ignoreFile = join(folder, ".gitignore")
    if (!files.stat(ignoreFile)) yield* files.write(ignoreFile, IGNORE)
    for (const { text, requestFile } of open.values()) yield* files.write(requestFile, text)
    return yield* new AwaitingAnswers({ what: whatToDo([...open.values()]) })
  })
