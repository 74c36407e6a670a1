import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Files } from "../services/files/files.js"
import { FilesLive } from "../services/files/live.js"
import type { NoRepository } from "../services/git/errors.js"
import type { Git } from "../services/git/git.js"
import { GitLive } from "../services/git/live.js"
import { MarkdownLive } from "../services/markdown/live.js"
import type { Markdown } from "../services/markdown/markdown.js"

export type Services = Git | Files | Markdown

/** The real services, for the repository that holds `directory`. */
export const Live = (directory: string): Layer.Layer<Services, NoRepository> =>
  Layer.merge(Layer.provideMerge(FilesLive, GitLive(directory)), MarkdownLive)

/** Fixes the time that a program reads. Waiting still takes real time. */
export const atTime =
  (now: Date | undefined) =>
  <A, E, R>(program: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> => {
    if (now === undefined) return program
    const millis = now.getTime()
    const fixed = { currentTimeMillis: Effect.succeed(millis), unsafeCurrentTimeMillis: () => millis }
    return Effect.withClock(program, Object.assign(Clock.make(), fixed))
  }
