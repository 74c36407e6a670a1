import { resolve } from "node:path"
import { CommandExecutor } from "@effect/platform/CommandExecutor"
import * as FileSystem from "@effect/platform/FileSystem"
import * as NodeCommandExecutor from "@effect/platform-node/NodeCommandExecutor"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { NoRepository } from "./errors.js"
import { Git } from "./git.js"
import { locate } from "./locate.js"
import { gitProcess } from "./process.js"
import { gitReads } from "./reads.js"
import { gitWrites } from "./writes.js"

/** The executor wants one only to check a working directory, and git is given its own with `-C`. */
const NO_FILE_SYSTEM = FileSystem.layerNoop({})

/** The user's `git`, in the repository that holds `directory`. */
export const GitLive = (directory: string): Layer.Layer<Git, NoRepository> =>
  Layer.effect(
    Git,
    Effect.gen(function* () {
      const executor = yield* CommandExecutor
      const repository = yield* locate(gitProcess(executor, directory), resolve(directory))
      const git = gitProcess(executor, repository.root)
      const reads = gitReads(git)
      return { repository, ...reads, ...gitWrites(git, reads, repository.objectFormat) }
    }),
  ).pipe(Layer.provide(NodeCommandExecutor.layer), Layer.provide(NO_FILE_SYSTEM))
