import * as Command from "@effect/platform/Command"
import { CommandExecutor } from "@effect/platform/CommandExecutor"
import type { PlatformError } from "@effect/platform/Error"
import * as FileSystem from "@effect/platform/FileSystem"
import * as NodeCommandExecutor from "@effect/platform-node/NodeCommandExecutor"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import { GitFailed } from "./errors.js"
import { argumentsFor, environment, GIT } from "./invocation.js"

export interface Call {
  readonly input?: string | Uint8Array
  readonly indexFile?: string
  /** Exit codes besides 0 that are an answer and not a failure. */
  readonly allow?: ReadonlyArray<number>
  /** What git says on stderr when it fails and still exits with 0. */
  readonly failsOn?: RegExp
  /** Settings to switch off for this call. */
  readonly off?: ReadonlyArray<string>
}

/** It holds nothing to release. It wants a file system only to check a working directory, and git is given `-C`. */
const executor = Effect.runSync(
  CommandExecutor.pipe(Effect.provide(Layer.provide(NodeCommandExecutor.layer, FileSystem.layerNoop({})))),
)

export const collect = <E>(stream: Stream.Stream<Uint8Array, E>): Effect.Effect<Buffer, E> =>
  Effect.map(Stream.runCollect(stream), (chunks) => Buffer.concat(Chunk.toReadonlyArray(chunks)))

export const output = (
  directory: string,
  args: ReadonlyArray<string>,
  call: Call = {},
): Stream.Stream<Uint8Array, GitFailed> =>
  Effect.gen(function* () {
    const command = Command.make(GIT, ...argumentsFor(directory, args, call.off))
    const child = yield* executor.start(Command.env(command, environment(call.indexFile), { extendEnv: false }))
    const stderr = yield* Effect.forkScoped(Effect.interruptible(collect(child.stderr)))
    if (call.input !== undefined) {
      // When git stops reading early, its exit code tells why.
      const feed = Effect.ignore(Stream.run(Stream.make(Buffer.from(call.input)), child.stdin))
      yield* Effect.forkScoped(Effect.interruptible(feed))
    }
    const finish = Effect.gen(function* () {
      const code = yield* child.exitCode
      const answered = code === 0 || call.allow?.includes(code)
      if (answered && !call.failsOn) return
      const said = (yield* Fiber.join(stderr)).toString().trim()
      if (!answered || call.failsOn?.test(said)) return yield* new GitFailed({ args, stderr: said })
    })
    return Stream.concat(child.stdout, Stream.execute(finish))
  }).pipe(
    Stream.unwrapScoped,
    Stream.mapError((error: GitFailed | PlatformError) =>
      error._tag === "GitFailed" ? error : new GitFailed({ args, stderr: error.message }),
    ),
  )
