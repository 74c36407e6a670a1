import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import { memoize } from "../../base/memoize.js"
import type { GitFailed } from "./errors.js"
import { Questions } from "./questions.js"
import type { Call } from "./spawn.js"

export interface GitProcess {
  readonly stream: (args: ReadonlyArray<string>, call?: Call) => Stream.Stream<Uint8Array, GitFailed>
  readonly bytes: (args: ReadonlyArray<string>, call?: Call) => Effect.Effect<Buffer, GitFailed>
  /** The output without its final newline. */
  readonly line: (args: ReadonlyArray<string>, call?: Call) => Effect.Effect<string, GitFailed>
  /** The NUL-terminated fields of the output. */
  readonly fields: (args: ReadonlyArray<string>, call?: Call) => Effect.Effect<Array<string>, GitFailed>
}

export const nulTerminated = (fields: ReadonlyArray<string>): string => fields.map((field) => `${field}\0`).join("")

const loading = memoize(() => import("./spawn.js"))

/** Loaded with the first question, since `status` asks none. */
const spawner = Effect.promise(() => loading())

export const gitProcess = (directory: string): GitProcess => {
  const watching = Effect.map(Effect.serviceOption(Questions), Option.getOrUndefined)
  const bytes: GitProcess["bytes"] = (args, call) =>
    Effect.flatMap(watching, (questions) => {
      const asking = Effect.flatMap(spawner, ({ collect, output }) => collect(output(directory, args, call)))
      return questions?.ask({ args, call: { ...call, input: call?.input?.toString() } }, asking) ?? asking
    })
  return {
    // Only the log is streamed, which a commit's id settles unless the clone lacks a part of it.
    stream: (args, call) =>
      Stream.unwrap(Effect.map(spawner, ({ output }) => output(directory, args, call))).pipe(
        Stream.tapError(() => Effect.map(watching, (questions) => questions?.lost())),
      ),
    bytes,
    line: (args, call) => Effect.map(bytes(args, call), (output) => output.toString().replace(/\n$/, "")),
    fields: (args, call) => Effect.map(bytes(args, call), (output) => output.toString().split("\0").slice(0, -1)),
  }
}
