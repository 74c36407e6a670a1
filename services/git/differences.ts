import * as Effect from "effect/Effect"
import { ask } from "./ask.js"
import type { GitFailed } from "./errors.js"
import type { Git, TreeEntry } from "./git.js"

/** A file of a commit that the work tree has changed, moved or lost. */
export interface Difference extends TreeEntry {
  readonly path: string
  readonly movedTo?: string
}

/** A record reads `:MODE MODE ID ID STATUS`, and then comes its path, or both paths of a rename. */
const differencesIn = (fields: ReadonlyArray<string>): Array<Difference> => {
  const differences: Array<Difference> = []
  for (let at = 0; at < fields.length; at++) {
    const [mode = "", , id = "", , status = ""] = (fields[at] ?? "").slice(1).split(" ")
    const path = fields[++at] ?? ""
    differences.push({ path, mode, id, movedTo: status.startsWith("R") ? fields[++at] : undefined })
  }
  return differences
}

/** May include a file that was only touched, since the index is not refreshed. */
export const differencesFrom = (commit: string): Effect.Effect<ReadonlyArray<Difference>, GitFailed, Git> =>
  ask((git) =>
    git.fields(["diff-index", "--raw", "-z", "-M", "--diff-filter=a", "--ignore-submodules=dirty", commit, "--"]),
  ).pipe(Effect.map(differencesIn))

/** The commit at which two lines of history part; `null` when they share none. */
export const mergeBase = (one: string, other: string): Effect.Effect<string | null, GitFailed, Git> =>
  ask((git) => git.line(["merge-base", one, other], { allow: [1] })).pipe(Effect.map((base) => base || null))
