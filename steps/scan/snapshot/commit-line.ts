import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { optionalCache, type Shelf } from "../../../services/cache/cache.js"
import type { GitFailed } from "../../../services/git/errors.js"
import { type Change, type Commit, Git } from "../../../services/git/git.js"

/** HEAD's first-parent line, as far as it has been read. */
export interface CommitLine {
  /** Newest first. It only grows. */
  readonly commits: ReadonlyArray<Commit>
  /** Adds commits until there are `enough` or no more. It can be interrupted, and then goes on from there. */
  readonly extend: (enough: () => boolean) => Effect.Effect<void, GitFailed>
  readonly isCached: () => boolean
}

/** Each change is three strings in a row, which decode several times as fast as objects do. */
type Packed = readonly [id: string, timeMs: number, hasParent: boolean, trailers: string, changes: Array<string>]

const pack = ({ id, timeMs, hasParent, trailers, changes }: Commit): Packed => {
  const fields: Array<string> = []
  for (const change of changes) fields.push(change.path, change.kind, change.id)
  return [id, timeMs, hasParent, trailers, fields]
}

const unpack = ([id, timeMs, hasParent, trailers, fields]: Packed): Commit => {
  const changes: Array<Change> = []
  for (let at = 0; at < fields.length; at += 3)
    changes.push({ path: fields[at], kind: fields[at + 1], id: fields[at + 2] } as Change)
  return { id, timeMs, hasParent, trailers, changes }
}

/** A shelf for what follows from a commit's id, unless this repository gives some commit other parents or content. */
export const shelfByCommit = <A>(name: "history" | "renames"): Effect.Effect<() => Shelf<A> | undefined, never, Git> =>
  Effect.zipWith(
    Git,
    optionalCache,
    ({ repository }, cache) =>
      () =>
        repository.shallow || repository.grafted ? undefined : cache?.shelf<A>(name),
  )

const LINE = "line"

/** Git is asked only for what lies above or below the line that the last run read. */
export const openCommitLine = (head: string | null): Effect.Effect<CommitLine, never, Git> =>
  Effect.gen(function* () {
    const git = yield* Git
    const shelf = yield* shelfByCommit<ReadonlyArray<Packed>>("history")
    const commits: Array<Commit> = []
    let earlier: { line: ReadonlyArray<Packed>; places: Map<string, number> } | undefined
    let joined = false
    let saved = 0

    /** Takes over the cached line from this commit down, if it is on it. */
    const join = (id: string): boolean => {
      if (!earlier) {
        const line = shelf()?.get(LINE) ?? []
        earlier = { line, places: new Map(line.map(([commit], at) => [commit, at])) }
      }
      const place = joined ? undefined : earlier.places.get(id)
      if (place === undefined) return false
      for (const packed of earlier.line.slice(place)) commits.push(unpack(packed))
      earlier.line = []
      joined = true
      return true
    }

    const extend: CommitLine["extend"] = (enough) =>
      Effect.suspend(() => {
        if (head !== null && commits.length === 0 && join(head)) saved = commits.length
        const last = commits.at(-1)
        if (enough() || head === null || last?.hasParent === false) return Effect.void
        let justJoined = false
        return git.log(last?.id ?? head, last ? 1 : 0).pipe(
          Stream.chunks,
          Stream.runForEachWhile((chunk) =>
            Effect.sync(() => {
              for (const commit of chunk) {
                justJoined = join(commit.id)
                if (justJoined) return false
                commits.push(commit)
              }
              return !enough()
            }),
          ),
          Effect.zipRight(Effect.suspend(() => (justJoined ? extend(enough) : Effect.void))),
        )
      })

    const save = Effect.sync(() => {
      // A few new commits must not replace a long line that they have yet to meet.
      if (commits.length > saved && (joined || commits.length > (earlier?.line.length ?? 0) || isWhole()))
        shelf()?.set(LINE, commits.map(pack))
      saved = commits.length
    })
    const isWhole = (): boolean => commits.at(-1)?.hasParent === false

    return {
      commits,
      extend: (enough) => Effect.ensuring(extend(enough), save),
      isCached: () => shelf()?.has(LINE) ?? false,
    }
  })

type Renames = ReadonlyMap<string, ReadonlyMap<string, string>>

/** For each commit, the new path of every file that it renamed. */
export const renamesIn = (commits: ReadonlyArray<string>): Effect.Effect<Renames, GitFailed, Git> =>
  Effect.gen(function* () {
    const shelf = (yield* shelfByCommit<ReadonlyArray<readonly [string, string]>>("renames"))()
    const unknown = commits.filter((commit) => !shelf?.has(commit))
    const found = yield* (yield* Git).renames(unknown)
    if (!shelf) return found
    for (const commit of unknown) shelf.set(commit, [...(found.get(commit) ?? [])])
    return new Map(commits.map((commit) => [commit, new Map(shelf.get(commit))]))
  })
