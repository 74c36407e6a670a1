import * as Effect from "effect/Effect"
import { grouped } from "../../base/grouped.js"
import { Git } from "../../services/git/git.js"
import { tableByCommit } from "./commit-line.js"
import type { Past, Touch } from "./history.js"

/** For each commit, the new path of every file that it renamed. */
type Renames = ReadonlyMap<string, ReadonlyMap<string, string>>

/** Renames with no edit, which take no blob to find. */
const exactRenames = (touches: ReadonlyArray<Touch>): Map<string, string> => {
  const added = grouped(
    touches.filter(({ kind }) => kind === "added"),
    ({ id }) => id,
  )
  return new Map(
    touches.flatMap(({ kind, id, path }) => {
      const [only, ...others] = kind === "deleted" ? (added.get(id) ?? []) : []
      return only && others.length === 0 ? [[path, only.path] as const] : []
    }),
  )
}

/** What the commits of these changes renamed. Where the clone lacks a blob to compare, only that commit is judged more roughly. */
export const renamesIn = (past: Past, changes: ReadonlyArray<Touch>): Effect.Effect<Renames, never, Git> =>
  Effect.gen(function* () {
    const table = (yield* tableByCommit<ReadonlyArray<readonly [string, string]>>("renames"))()
    const git = yield* Git
    const depths = new Map(changes.map(({ commit, depth }) => [commit.id, depth]))
    const found = new Map<string, ReadonlyMap<string, string>>()
    const ask = (commits: ReadonlyArray<string>): Effect.Effect<boolean> =>
      Effect.isSuccess(
        Effect.map(git.renames(commits), (renames) => {
          for (const commit of commits) {
            found.set(commit, renames.get(commit) ?? new Map())
            table?.set(commit, [...(renames.get(commit) ?? [])])
          }
        }),
      )
    const unknown = [...depths.keys()].filter((commit) => !table?.has(commit))
    if (!(yield* ask(unknown)) && unknown.length > 1)
      yield* Effect.forEach(unknown, (commit) => ask([commit]), { concurrency: 4 })
    return new Map(
      [...depths].map(([commit, depth]) => [
        commit,
        found.get(commit) ?? (table?.has(commit) ? new Map(table.get(commit)) : exactRenames(past.touchesAt(depth))),
      ]),
    )
  })
