import * as Effect from "effect/Effect"
import { ask } from "./ask.js"
import type { GitFailed } from "./errors.js"
import type { Git } from "./git.js"

export interface Hooks {
  readonly folder: string
  /** `core.hooksPath` names the folder, so it may be another tool's, or serve other repositories. */
  readonly configured: boolean
}

export const hooksFolder: Effect.Effect<Hooks, GitFailed, Git> = ask((git) =>
  Effect.gen(function* () {
    // The last value is our own, which keeps hooks from running.
    const configured = (yield* git.fields(["config", "-z", "--get-all", "core.hooksPath"])).at(-2)
    if (configured !== undefined) return { folder: configured, configured: true }
    return { folder: `${yield* git.line(["rev-parse", "--git-common-dir"])}/hooks`, configured: false }
  }),
)
