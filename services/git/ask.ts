import { CommandExecutor } from "@effect/platform/CommandExecutor"
import * as NodeCommandExecutor from "@effect/platform-node/NodeCommandExecutor"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as Effect from "effect/Effect"
import { Git } from "./git.js"
import { type GitProcess, gitProcess } from "./process.js"

/** Git in the open repository, for a question that only one command asks. */
export const ask = <A, E>(question: (git: GitProcess) => Effect.Effect<A, E>): Effect.Effect<A, E, Git> =>
  Effect.gen(function* () {
    return yield* question(gitProcess(yield* CommandExecutor, (yield* Git).repository.root))
  }).pipe(Effect.provide(NodeCommandExecutor.layer), Effect.provide(NodeFileSystem.layer))
