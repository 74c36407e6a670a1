import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { memoize } from "../../base/memoize.js"
import { type CacheTable, optionalCache } from "../../services/cache/cache.js"
import type { GitFailed } from "../../services/git/errors.js"
import { type Commit, Git } from "../../services/git/git.js"
import { type Packed, packerInto, unpack } from "./packed-commit.js"

/** HEAD's first-parent line, as far as it has been read. */
export interface CommitLine {
  /** The commit this far from HEAD. */
  readonly at: (depth: number) => Commit | undefined
  /** Adds commits until there are `enough` or no more. It can be interrupted, and then goes on from there. */
  readonly extend: (enough: () => boolean) => Effect.Effect<void, GitFailed>
  readonly isCached: () => boolean
}

/** A table for what follows from a commit's id, unless this repository gives some commit other parents or content. */
export const tableByCommit = <A>(
  name: "history" | "renames",
): Effect.Effect<() => CacheTable<A> | undefined, never, Git> =>
  Effect.zipWith(
    Git,
    optionalCache,
    ({ repository }, cache) =>
      () =>
        repository.shallow || repository.grafted ? undefined : cache?.table<A>(name),
  )

const LINE = "line"

interface StoredLine {
  readonly paths: Array<string>
  readonly commits: ReadonlyArray<Packed>
}

/** Git is asked only for what lies above or below the line that the last run read. */
export const openCommitLine = (head: string | null): Effect.Effect<CommitLine, never, Git> =>
  Effect.gen(function* () {
    const git = yield* Git
    const table = yield* tableByCommit<StoredLine>("history")
    const stored = memoize((): StoredLine => table()?.get(LINE) ?? { paths: [], commits: [] })
    const storedDepths = memoize(() => new Map(stored().commits.map((commit, depth) => [commit[0], depth])))
    const packer = memoize(() => packerInto(stored().paths))
    let commits: Array<Packed> = []
    let [joined, grown] = [false, false]

    const at: CommitLine["at"] = (depth) => commits[depth] && unpack(stored().paths, commits[depth])

    /** Takes over the stored line from this commit down, if the commit is on it. */
    const join = (id: string): boolean => {
      if (joined) return false
      const depth = stored().commits[0]?.[0] === id ? 0 : storedDepths().get(id)
      if (depth !== undefined) commits = commits.concat(stored().commits.slice(depth))
      joined = depth !== undefined
      return joined
    }

    const isWhole = (): boolean => at(commits.length - 1)?.hasParent === false

    const extend: CommitLine["extend"] = (enough) =>
      Effect.gen(function* () {
        if (head !== null && commits.length === 0) join(head)
        if (enough() || head === null || isWhole()) return
        const [last, wasJoined] = [at(commits.length - 1), joined]
        const take = (commit: Commit): boolean => {
          if (join(commit.id)) return false
          commits.push(packer()(commit))
          grown = true
          return true
        }
        yield* git.log(last?.id ?? head, last ? 1 : 0).pipe(
          Stream.chunks,
          Stream.runForEachWhile((chunk) => Effect.sync(() => Chunk.every(chunk, take) && !enough())),
        )
        // Git was stopped where it met the stored line, which may itself end before there are enough.
        if (joined !== wasJoined) yield* extend(enough)
      })

    const save = Effect.sync(() => {
      // A few new commits must not replace a long line that they have yet to meet.
      if (grown && (joined || isWhole() || commits.length > stored().commits.length))
        table()?.set(LINE, { paths: stored().paths, commits })
    })

    return {
      at,
      extend: (enough) => Effect.ensuring(extend(enough), save),
      isCached: () => table()?.has(LINE) ?? false,
    }
  })
