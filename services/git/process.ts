import * as Command from "@effect/platform/Command"
import type { CommandExecutor } from "@effect/platform/CommandExecutor"
import type { PlatformError } from "@effect/platform/Error"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Stream from "effect/Stream"
import { GitFailed } from "./errors.js"

export interface Call {
  readonly input?: string | Uint8Array
  readonly indexFile?: string
  /** Exit codes besides 0 that are an answer and not a failure. */
  readonly allow?: ReadonlyArray<number>
}

export interface GitProcess {
  readonly stream: (args: ReadonlyArray<string>, call?: Call) => Stream.Stream<Uint8Array, GitFailed>
  readonly bytes: (args: ReadonlyArray<string>, call?: Call) => Effect.Effect<Buffer, GitFailed>
  /** The output without its final newline. */
  readonly line: (args: ReadonlyArray<string>, call?: Call) => Effect.Effect<string, GitFailed>
  /** The NUL-terminated fields of the output. */
  readonly fields: (args: ReadonlyArray<string>, call?: Call) => Effect.Effect<Array<string>, GitFailed>
}

/** A hook hands these down. They would beat `-C`, change what a path means, or backdate our commit. */
const INHERITED =
  /^GIT_(DIR|WORK_TREE|IMPLICIT_WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|AUTHOR_DATE|(LITERAL|GLOB|NOGLOB|ICASE)_PATHSPECS)$/

const environment = (indexFile: string | undefined): Record<string, string | undefined> => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name))),
  ...(indexFile === undefined ? {} : { GIT_INDEX_FILE: indexFile }),
  // Reading must not rewrite the index.
  GIT_OPTIONAL_LOCKS: "0",
  // A partial clone would fetch each blob that it lacks. The second setting stops versions that predate the first.
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "",
  // Otherwise git flushes a pipe after every record.
  GIT_FLUSH: "0",
  LANGUAGE: "en",
})

/** Even plumbing runs the reference-transaction and post-index-change hooks. */
const NO_HOOKS = ["-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false"]

const collect = <E>(stream: Stream.Stream<Uint8Array, E>): Effect.Effect<Buffer, E> =>
  Effect.map(Stream.runCollect(stream), (chunks) => Buffer.concat(Chunk.toReadonlyArray(chunks)))

export const nulTerminated = (fields: ReadonlyArray<string>): string => fields.map((field) => `${field}\0`).join("")

export const gitProcess = (executor: CommandExecutor, directory: string): GitProcess => {
  const stream: GitProcess["stream"] = (args, call = {}) =>
    Effect.gen(function* () {
      const command = Command.make("git", "-C", directory, ...NO_HOOKS, ...args)
      const child = yield* executor.start(Command.env(command, environment(call.indexFile), { extendEnv: false }))
      const stderr = yield* Effect.forkScoped(Effect.interruptible(collect(child.stderr)))
      if (call.input !== undefined) {
        // When git stops reading early, its exit code tells why.
        const feed = Effect.ignore(Stream.run(Stream.make(Buffer.from(call.input)), child.stdin))
        yield* Effect.forkScoped(Effect.interruptible(feed))
      }
      const finish = Effect.gen(function* () {
        const code = yield* child.exitCode
        if (code === 0 || call.allow?.includes(code)) return
        return yield* new GitFailed({ args, stderr: (yield* Fiber.join(stderr)).toString().trim() })
      })
      return Stream.concat(child.stdout, Stream.execute(finish))
    }).pipe(
      Stream.unwrapScoped,
      Stream.mapError((error: GitFailed | PlatformError) =>
        error._tag === "GitFailed" ? error : new GitFailed({ args, stderr: error.message }),
      ),
    )
  const bytes: GitProcess["bytes"] = (args, call) => collect(stream(args, call))
  return {
    stream,
    bytes,
    line: (args, call) => Effect.map(bytes(args, call), (output) => output.toString().replace(/\n$/, "")),
    fields: (args, call) => Effect.map(bytes(args, call), (output) => output.toString().split("\0").slice(0, -1)),
  }
}
