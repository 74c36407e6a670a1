import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { memoize } from "../../base/memoize.js"
import type { GitFailed } from "./errors.js"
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
  const bytes: GitProcess["bytes"] = (args, call) =>
    Effect.flatMap(spawner, ({ collect, output }) => collect(output(directory, args, call)))
  return {
    stream: (args, call) => Stream.unwrap(Effect.map(spawner, ({ output }) => output(directory, args, call))),
    bytes,
    line: (args, call) => Effect.map(bytes(args, call), (output) => output.toString().replace(/\n$/, "")),
    fields: (args, call) => Effect.map(bytes(args, call), (output) => output.toString().split("\0").slice(0, -1)),
  }
}
