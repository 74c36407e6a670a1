import * as Effect from "effect/Effect"
import { beneath } from "../../base/paths.js"
import { dateOf } from "../../base/wording.js"
import type { GitFailed } from "../../services/git/errors.js"
import { Git } from "../../services/git/git.js"
import type { Snapshot } from "../snapshot/snapshot.js"
import type { History } from "./history.js"
import { type Past, removalOf, type Touch } from "./history.js"
import { renamesIn } from "./renames.js"

/** What git knows of a path that it once held. */
export interface PathHistory {
  /** Where its renames lead, if that still exists. */
  readonly movedTo?: string
  /** Its last rename or its deletion. Absent while that is not committed. */
  readonly last?: Touch
}

export const describeRemoval = ({ movedTo, last }: PathHistory): string => {
  if (!last) return `${movedTo ? `moved to ${movedTo}` : "deleted"}, not yet committed`
  return movedTo ? `moved to ${movedTo}` : `deleted in ${last.commit.id.slice(0, 7)} on ${dateOf(last.commit.timeMs)}`
}

/** In SHA-1 and in SHA-256. */
const EMPTY_BLOB = /^(e69de29bb2d1d643|473a0f4c3be8a936)/

/** The files that a path stood for when it last existed: itself, or what the folder held. */
const formerFiles = (past: Past, everHeld: ReadonlyArray<string>, path: string): ReadonlyArray<string> => {
  if (past.touches(path).length > 0) return [path]
  const inside = beneath(everHeld, path)
  const newest = inside.reduce(
    (depth, file) => Math.min(depth, removalOf(past, file)?.depth ?? -1),
    Number.POSITIVE_INFINITY,
  )
  return inside.filter((file) => (removalOf(past, file)?.depth ?? -1) === newest)
}

/** A folder has moved when most of its files went to the same names in one other folder. */
const destinationOf = (
  path: string,
  files: ReadonlyArray<string>,
  renames?: ReadonlyMap<string, string>,
): string | undefined => {
  const votes = new Map<string, number>()
  for (const file of files) {
    const [rest, renamed] = [file.slice(path.length), renames?.get(file)]
    const destination = renamed?.endsWith(rest) ? renamed.slice(0, renamed.length - rest.length) : undefined
    if (destination) votes.set(destination, (votes.get(destination) ?? 0) + 1)
  }
  return [...votes].find(([, count]) => count > files.length / 2)?.[0]
}

/** The renames that are staged on a commit. */
const stagedRenames = (head: string): Effect.Effect<ReadonlyMap<string, string>, never, Git> =>
  Effect.flatMap(Git, (git) => git.differences(head, true)).pipe(
    Effect.map((all) =>
      all.flatMap(({ path, id, movedTo }) => (movedTo && !EMPTY_BLOB.test(id) ? [[path, movedTo] as const] : [])),
    ),
    // A partial clone may lack the blobs to compare.
    Effect.orElseSucceed(() => []),
    Effect.map((renames) => new Map(renames)),
  )

/**
 * Follows missing files and folders through any number of renames, with one git process for each step of the longest
 * trail. Paths that git never held are left out.
 */
export const pathHistoriesOf = (
  { history, snapshot }: { readonly history: History; readonly snapshot: Snapshot },
  paths: Iterable<string>,
): Effect.Effect<ReadonlyMap<string, PathHistory>, GitFailed, Git> =>
  Effect.gen(function* () {
    const found = new Map<string, PathHistory>()
    let trails = [...new Set(paths)].map((origin) => ({ origin, path: origin, depth: Number.POSITIVE_INFINITY }))
    if (trails.length === 0) return found
    const past = yield* history.whole
    const everHeld = [...past.paths()].sort()
    const uncommitted: Array<{ origin: string; path: string; files: ReadonlyArray<string> }> = []

    while (trails.length > 0) {
      const steps = trails.flatMap((trail) => {
        const files = trail.path === "" ? [] : formerFiles(past, everHeld, trail.path)
        if (files[0] === undefined) return []
        const last = removalOf(past, files[0])
        found.set(trail.origin, { last })
        if (!last) uncommitted.push({ ...trail, files })
        return last && last.depth < trail.depth ? [{ ...trail, files, last }] : []
      })
      const renames = yield* renamesIn(
        past,
        steps.map(({ last }) => last),
      )
      trails = steps.flatMap(({ origin, path, files, last }) => {
        const next = destinationOf(path, files, renames.get(last.commit.id))
        // All empty files are alike, so git pairs any two of them.
        if (next === undefined || (files[0] === path && EMPTY_BLOB.test(last.id))) return []
        if (!snapshot.locate(next)) return [{ origin, path: next, depth: last.depth }]
        // A name that was later freed and used again holds some other file.
        const reused = past.touches(next).some((touch) => touch.kind === "deleted" && touch.depth < last.depth)
        if (!reused) found.set(origin, { movedTo: next, last })
        return []
      })
    }
    const staged = uncommitted.length > 0 && past.newest ? yield* stagedRenames(past.newest.id) : undefined
    for (const { origin, path, files } of uncommitted) {
      const movedTo = destinationOf(path, files, staged)
      if (movedTo !== undefined && snapshot.locate(movedTo)) found.set(origin, { movedTo })
    }
    return found
  })
