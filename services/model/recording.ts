/** What `--record` saves and `replay:` reads. A request is kept only as its id, so no document is copied. */
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { isRecord } from "effect/Predicate"
import * as Schema from "effect/Schema"
import type { FileFailed, Files } from "../files/files.js"
import { ModelFailed } from "./model.js"
import { type Call, decodeAnswer, idOf, parseAnswer } from "./provider.js"

const Outcome = Schema.Union(Schema.Struct({ failure: Schema.String }), Schema.Struct({ answer: Schema.Object }))
export type Outcome = { readonly failure: string } | { readonly answer: unknown }

const RecordingFile = Schema.Struct({
  schema_version: Schema.Literal(1),
  requests: Schema.Record({ key: Schema.String, value: Outcome }),
})

/** By the request's id. */
export type Recording = Readonly<Record<string, Outcome>>

/** `undefined` when there is no such file, or it is empty. */
export const readRecording = (files: Files["Type"], file: string): Effect.Effect<Recording | undefined, ModelFailed> =>
  Effect.gen(function* () {
    const bytes = yield* Effect.mapError(files.read(file), ({ message }) => new ModelFailed({ why: message }))
    if (bytes === undefined || bytes.length === 0) return undefined
    const read = Either.flatMap(parseAnswer(new TextDecoder().decode(bytes)), (value) =>
      isRecord(value) && Number(value.schema_version) > 1
        ? Either.left("was made by a later release")
        : decodeAnswer(RecordingFile, value),
    )
    if (Either.isRight(read)) return read.right.requests
    return yield* new ModelFailed({
      why: `${file} is not a recording that can be read: it ${read.left}. Record again, to a new file.`,
    })
  })

export const writeRecording = (
  files: Files["Type"],
  file: string,
  recording: Recording,
): Effect.Effect<void, FileFailed> => {
  const ids = Object.keys(recording).sort()
  const requests = Object.fromEntries(ids.map((id) => [id, recording[id]]))
  return files.write(file, `${JSON.stringify({ schema_version: 1, requests }, null, 2)}\n`)
}

/** The first release keyed every request on its whole input, and those keys still answer. */
export const replayed = (recording: Recording, { id, request: { task, input } }: Call): Outcome =>
  recording[id] ??
  recording[idOf(task, input)] ?? {
    failure: `The recording lacks this ${task} request: the repository or the request has changed since. Give the --now that it was made with, or record again.`,
  }
