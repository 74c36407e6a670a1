import { existsSync } from "node:fs"
import * as Effect from "effect/Effect"
import { NoRepository } from "./errors.js"
import type { Repository } from "./git.js"
import type { GitProcess } from "./process.js"

const QUESTIONS = [
  "--show-toplevel",
  "--git-dir",
  "--show-object-format",
  "--is-shallow-repository",
  "--show-prefix",
  "--git-path",
  "info/grafts",
  "--glob=refs/replace",
]

const causeOf = (stderr: string): NoRepository["cause"] => {
  if (stderr.includes("Command.spawn")) return "no-git"
  return stderr.includes("cannot change to") ? "no-directory" : "refused"
}

export const locate = (git: GitProcess, directory: string): Effect.Effect<Repository, NoRepository> =>
  Effect.gen(function* () {
    const answers = yield* git
      .line(["rev-parse", "--path-format=absolute", ...QUESTIONS])
      .pipe(Effect.mapError(({ stderr }) => new NoRepository({ directory, stderr, cause: causeOf(stderr) })))
    const [root = "", gitDir = "", objectFormat = "", shallow, prefix = "", grafts = "", replaced] = answers.split("\n")
    // rev-parse repeats a flag that it does not know.
    if (root.startsWith("--")) return yield* new NoRepository({ directory, cause: "old-git" })
    return {
      root,
      prefix: prefix.replace(/\/$/, ""),
      gitDir,
      objectFormat,
      shallow: shallow === "true",
      grafted: replaced !== undefined || process.env.GIT_REPLACE_REF_BASE !== undefined || existsSync(grafts),
      insideHook: process.env.GIT_INDEX_FILE !== undefined,
    }
  })
