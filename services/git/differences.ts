import { existsSync } from "node:fs"
import { dirname, resolve } from "node:path"
import * as Effect from "effect/Effect"
import type { Difference, GitReads, Repository } from "./git.js"
import type { GitProcess } from "./process.js"
import type { Call } from "./spawn.js"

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
const indexToCommit = ({ root, gitDir }: Repository): Call => {
  const named = resolve(root, process.env.GIT_INDEX_FILE ?? "")
  return dirname(named) === resolve(gitDir) ? { indexFile: named } : {}
}

/** A file that was only touched may be listed, since the index is not refreshed. */
const RAW = ["--raw", "-z", "--ignore-submodules=dirty"]

const NO_FILE = "000000"

export const differenceReads = (
  git: GitProcess,
  repository: Repository,
): Pick<GitReads, "differences" | "stagedVersion"> => ({
  differences: (commit, staged, except = []) =>
    git
      .fields(
        [
          "diff-index",
          ...RAW,
          "--diff-filter=au",
          "-M",
          ...(staged ? ["--cached"] : []),
          commit,
          "--",
          ...except.map((ending) => `:(exclude,icase)*${ending}`),
        ],
        staged ? indexToCommit(repository) : {},
      )
      .pipe(Effect.map(differencesIn)),
  stagedVersion: Effect.suspend(() =>
    Effect.zipWith(
      git.fields(["ls-files", "-z", "-v", "--stage"], indexToCommit(repository)),
      Effect.map(git.fields(["diff-files", ...RAW, "--diff-filter=u"], indexToCommit(repository)), differencesIn),
      (records, differences) => {
        // A record reads `TAG MODE ID STAGE<tab>PATH`.
        const pathOf = (record: string): string => record.slice(record.indexOf("\t") + 1)
        const files = new Map(records.map((record) => [pathOf(record), { mode: record.slice(2, 8) }]))
        // Git does not compare a file that is marked assume-unchanged (a small letter) or skip-worktree (S).
        const unseen = records
          .filter((record) => /^[a-zS]/.test(record) && existsSync(resolve(repository.root, pathOf(record))))
          .map((record) => ({ path: pathOf(record), mode: record.slice(2, 8), id: record.split(" ")[2] ?? "" }))
        // `git add -N` puts a name in the index that no commit will hold.
        for (const { path, mode } of differences) if (mode === NO_FILE) files.delete(path)
        return { files, differences: [...differences, ...unseen].filter(({ path }) => files.has(path)) }
      },
      { concurrent: true },
    ),
  ),
})
