import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { NoRepository } from "./errors.js"
import { Git } from "./git.js"
import { locate } from "./locate.js"
import { gitProcess } from "./process.js"
import { gitReads } from "./reads.js"
import { gitWrites } from "./writes.js"

/** The user's `git`, in the repository that holds `directory`. */
export const GitLive = (directory: string): Layer.Layer<Git, NoRepository> =>
  Layer.effect(
    Git,
    Effect.gen(function* () {
      const repository = yield* locate(directory)
      const git = gitProcess(repository.root)
      const reads = gitReads(git, repository)
      return { repository, ...reads, ...gitWrites(git, reads, repository.objectFormat) }
    }),
  )
