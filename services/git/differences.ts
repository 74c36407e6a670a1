import { dirname, resolve } from "node:path"
import * as Effect from "effect/Effect"
import { ask } from "./ask.js"
import type { GitFailed } from "./errors.js"
import { Git, type TreeEntry } from "./git.js"

/** A file that has since been changed, moved or lost. */
interface Difference extends TreeEntry {
  readonly path: string
  readonly movedTo?: string
}

/** The files of a commit or of the index. */
export interface Version {
  readonly files: ReadonlyMap<string, Pick<TreeEntry, "mode">>
  readonly differences: ReadonlyArray<Difference>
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

/** During `git commit -a` or `git commit PATH`, what will be committed is in an index that only a hook is told of. */
const askOfStaged = (args: ReadonlyArray<string>): Effect.Effect<Array<string>, GitFailed, Git> =>
  Effect.flatMap(Git, ({ repository }) => {
    const named = resolve(repository.root, process.env.GIT_INDEX_FILE ?? "")
    return ask((git) => git.fields(args, dirname(named) === resolve(repository.gitDir) ? { indexFile: named } : {}))
  })

/** What was added is not listed, and a file that was only touched may be, since the index is not refreshed. */
const RAW = ["--raw", "-z", "--diff-filter=au", "--ignore-submodules=dirty"]

/** A commit, as it differs from the work tree or from what is staged. */
export const committedVersion = (commit: string, staged: boolean): Effect.Effect<Version, GitFailed, Git> => {
  const args = ["diff-index", ...RAW, "-M", ...(staged ? ["--cached"] : []), commit, "--"]
  return Effect.all(
    {
      files: Effect.flatMap(Git, (git) => git.tree(commit)),
      differences: Effect.map(staged ? askOfStaged(args) : ask((git) => git.fields(args)), differencesIn),
    },
    { concurrency: "unbounded" },
  )
}

/** What is staged, as it differs from the work tree. A record of the index reads `MODE ID STAGE<tab>PATH`. */
export const stagedVersion: Effect.Effect<Version, GitFailed, Git> = Effect.all(
  {
    files: Effect.map(
      askOfStaged(["ls-files", "-z", "--stage"]),
      (records) => new Map(records.map((each) => [each.slice(each.indexOf("\t") + 1), { mode: each.slice(0, 6) }])),
    ),
    differences: Effect.map(askOfStaged(["diff-files", ...RAW]), differencesIn),
  },
  { concurrency: "unbounded" },
)

/** The commit at which two lines of history part; `null` when they share none. */
export const mergeBase = (one: string, other: string): Effect.Effect<string | null, GitFailed, Git> =>
  ask((git) => git.line(["merge-base", one, other], { allow: [1] })).pipe(Effect.map((base) => base || null))
