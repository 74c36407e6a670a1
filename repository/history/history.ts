import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { memoize } from "../../base/memoize.js"
import type { GitFailed } from "../../services/git/errors.js"
import type { Change, Commit, Git } from "../../services/git/git.js"
import { openCommitLine } from "./commit-line.js"

export interface Touch extends Change {
  readonly commit: Omit<Commit, "changes">
  /** The commit's distance from HEAD. */
  readonly depth: number
  /** One of our own runs only repaired links in the file. */
  readonly repair: boolean
}

/** The part of the first-parent line that has been read. */
export interface Past {
  /** Every path that it added, changed or deleted. */
  readonly paths: () => Iterable<string>
  /** Newest first. */
  readonly touches: (path: string) => ReadonlyArray<Touch>
  /** Those of the commit this far from HEAD. */
  readonly touchesAt: (depth: number) => ReadonlyArray<Touch>
  /** The project's own last commit. A clean-up of ours does not show that it has moved on. */
  readonly newest?: Omit<Commit, "changes"> & { readonly depth: number }
  readonly oldest: Omit<Commit, "changes"> | undefined
  /** Why git could not read on, as in a clone that lacks trees. */
  readonly failure: string | undefined
}

export interface History {
  /** Reads on until each path has a change that is not a repair, and no further. */
  readonly reaching: (paths: ReadonlyArray<string>) => Effect.Effect<Past, GitFailed>
  readonly whole: Effect.Effect<Past, GitFailed>
  /** Has git read ahead while `work` runs, which must pause now and then and ask nothing of the history. */
  readonly alongside: <A, E, R>(work: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>
}

export const RUN_TRAILER = "Dochygiene-Run"

/** Names the run that a commit reverses. */
export const UNDO_TRAILER = "Dochygiene-Undoes"

/** Names a file that a run changed by more than its links. */
export const wroteTrailer = (path: string): string => `Dochygiene-Wrote: ${JSON.stringify(path)}`

export const lastChange = (past: Past, path: string): Touch | undefined =>
  past.touches(path).find((touch) => !touch.repair)

/** The commit that removed a path, unless a later one brought it back. */
export const removalOf = (past: Past, path: string): Touch | undefined => {
  const last = past.touches(path)[0]
  return last?.kind === "deleted" ? last : undefined
}

const isRepair = ({ trailers }: Commit, { kind, path }: Change): boolean =>
  kind === "changed" && trailers.includes(`${RUN_TRAILER}:`) && !trailers.includes(wroteTrailer(path))

const touchesOf = (whole: Commit, depth: number): Map<string, Touch> => {
  const { changes, ...commit } = whole
  return new Map(changes.map((change) => [change.path, { ...change, commit, depth, repair: isRepair(whole, change) }]))
}

const lacksObjects = ({ stderr }: GitFailed): boolean =>
  /promisor|lazy fetch|unable to read tree|bad tree object/i.test(stderr)

/** The past grows in whole strides, so that it is the same however git's output was cut up, or cached. */
const STRIDE = 128

export const openHistory = (head: string | null): Effect.Effect<History, never, Git> =>
  Effect.gen(function* () {
    const line = yield* openCommitLine(head)
    const oneReader = (yield* Effect.makeSemaphore(1)).withPermits(1)
    // Few paths are ever asked about, so a commit stays packed until one of its own is.
    const depths = new Map<string, Array<number>>()
    const touchesAt = memoize((depth: number) => touchesOf(line.at(depth) as Commit, depth))
    const past: { -readonly [Field in keyof Past]: Past[Field] } = {
      paths: () => depths.keys(),
      touches: (path) => depths.get(path)?.flatMap((depth) => touchesAt(depth).get(path) ?? []) ?? [],
      touchesAt: (depth) => [...touchesAt(depth).values()],
      oldest: undefined,
      failure: undefined,
    }
    let depth = 0

    const record = (commit: Commit, unanswered?: Set<string>): void => {
      for (const change of commit.changes) {
        if (!depths.get(change.path)?.push(depth)) depths.set(change.path, [depth])
        if (unanswered && !isRepair(commit, change)) unanswered.delete(change.path)
      }
      if (commit.trailers === "") past.newest ??= { ...commit, depth }
      past.oldest = commit
      depth++
    }

    const readOn = (paths?: ReadonlyArray<string>): Effect.Effect<Past, GitFailed> =>
      Effect.suspend(() => {
        const unanswered = paths && new Set(paths.filter((path) => !lastChange(past, path)))
        const answered = (): boolean => unanswered?.size === 0
        if (past.failure || answered()) return Effect.void
        const catchUp = (): boolean => {
          for (let commit = line.at(depth); commit; commit = line.at(depth)) {
            record(commit, unanswered)
            if (answered() && depth % STRIDE === 0) return true
          }
          return false
        }
        return Effect.catchIf(line.extend(catchUp), lacksObjects, (error) =>
          Effect.sync(() => {
            if (!answered()) past.failure = error.message
          }),
        )
      }).pipe(oneReader, Effect.as(past))

    // A failure is left for the question that needs those commits.
    const readAhead = oneReader(Effect.ignore(line.extend(() => false)))
    return {
      reaching: readOn,
      whole: readOn(),
      alongside: (work) =>
        Effect.suspend(() =>
          line.isCached()
            ? work
            : Effect.acquireUseRelease(Effect.fork(Effect.interruptible(readAhead)), () => work, Fiber.interrupt),
        ),
    }
  })
