import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { foldersOf } from "../base/paths.js"
import { DAY_MS } from "../base/time.js"
import { optionalCache } from "../services/cache/cache.js"
import { Files } from "../services/files/files.js"
import { within } from "../services/files/pieces.js"
import type { GitFailed } from "../services/git/errors.js"
import { Git, type IndexEntry, type Listing, SUBMODULE_MODE, SYMLINK_MODE } from "../services/git/git.js"
import { Markdown } from "../services/markdown/markdown.js"
import { type History, openHistory } from "./history/history.js"
import { mayBeText } from "./snapshot/decoding.js"
import { factCacheOver, idsOnDisk } from "./snapshot/fact-cache.js"
import type { Contents } from "./snapshot/snapshot.js"
import { type FileKind, type Snapshot, snapshotOf } from "./snapshot/snapshot.js"

/** What every feature starts from: the files, the history behind them, and the time. */
export interface WorkTree {
  readonly snapshot: Snapshot
  readonly head: string | null
  readonly history: History
  readonly nowMs: number
  /** The days from a moment until now. */
  readonly daysSince: (timeMs: number) => number
  /** Those that `daysSince` was asked about, which is all that a report takes from the clock. */
  readonly moments: ReadonlySet<number>
  readonly warnings: ReadonlyArray<string>
}

export const clockAt = (nowMs: number): Pick<WorkTree, "nowMs" | "daysSince" | "moments"> => {
  const moments = new Set<number>()
  const daysSince = (timeMs: number): number => {
    moments.add(timeMs)
    return Math.max(0, (nowMs - timeMs) / DAY_MS)
  }
  return { nowMs, daysSince, moments }
}

const kindOf = ({ mode, skipWorktree }: IndexEntry, onDisk: () => boolean): FileKind => {
  if (mode === SUBMODULE_MODE) return "submodule"
  if (mode === SYMLINK_MODE) return "symlink"
  return skipWorktree && !onDisk() ? "sparse" : "file"
}

/** Git takes a file in a folder that it may not enter for a deleted one. */
const isDenied = (files: Files["Type"], path: string): boolean => {
  const bytes = files.peek(path, { start: 0, length: 0 })
  return !Buffer.isBuffer(bytes) && bytes.code === "EACCES"
}

/** Where `core.symlinks` is off, as it mostly is on Windows, git checks a symlink out as a file that holds its target. */
const linkAsFile = (files: Files["Type"], path: string): Buffer | undefined => {
  const bytes = files.peek(path, { start: 0, length: 4096 })
  return Buffer.isBuffer(bytes) && !bytes.includes("\n") ? bytes : undefined
}

/** How much of what lies outside a sparse checkout is read from git. The largest files are left unread. */
const SPARSE_BYTES = 96 * 1024 * 1024

/** A partial clone may lack them. */
const blobsOutsideCheckout = (
  { index }: Listing,
  kinds: ReadonlyMap<string, FileKind>,
): Effect.Effect<(path: string) => Buffer | undefined, never, Git> =>
  Effect.gen(function* () {
    const ids = new Map<string, string>()
    for (const [path, { id, skipWorktree }] of index)
      if (skipWorktree && (kinds.get(path) === "symlink" || (kinds.get(path) === "sparse" && mayBeText(path))))
        ids.set(path, id)
    if (ids.size === 0) return () => undefined
    const blobs = yield* Effect.orElseSucceed(
      (yield* Git).blobs([...new Set(ids.values())], SPARSE_BYTES),
      () => undefined,
    )
    return (path: string) => blobs?.get(ids.get(path) ?? "")
  })

const kindsOf = ({ index, deleted, untracked }: Listing, files: Files["Type"]): Map<string, FileKind> => {
  const kinds = new Map<string, FileKind>()
  const symlinks = new Set<string>()
  for (const path of untracked) {
    if (files.stat(path)?.kind === "symlink") symlinks.add(path)
    if (path.endsWith("/")) kinds.set(path.slice(0, -1), "submodule")
    else kinds.set(path, symlinks.has(path) ? "symlink" : "file")
  }
  for (const [path, entry] of index) {
    // Git still lists the files of a folder that was swapped for a symlink, and finds them at its far end.
    if (
      (deleted.has(path) && !isDenied(files, path)) ||
      (symlinks.size > 0 && foldersOf(path).some((folder) => symlinks.has(folder)))
    )
      continue
    kinds.set(
      path,
      kindOf(entry, () => files.stat(path) !== undefined),
    )
  }
  return kinds
}

export const openWorkTree: Effect.Effect<WorkTree, GitFailed, Git | Files | Markdown> = Effect.gen(function* () {
  const [git, files, markdown] = [yield* Git, yield* Files, yield* Markdown]
  const [listing, head, parse] = yield* Effect.all([git.list, git.resolve("HEAD"), markdown.parser], {
    concurrency: "unbounded",
  })
  const kinds = kindsOf(listing, files)
  const unnameable = [...kinds.keys()].filter((path) => path.includes("\uFFFD") && !files.stat(path))
  for (const path of unnameable) kinds.delete(path)
  const outside = yield* blobsOutsideCheckout(listing, kinds)
  const linkTarget = (path: string): string | undefined =>
    files.linkTarget(path) ??
    (kinds.get(path) === "symlink" ? (outside(path) ?? linkAsFile(files, path))?.toString() : undefined)
  const read: Contents["read"] = (path, range) => {
    if (kinds.get(path) === "sparse") {
      const blob = outside(path)
      return blob ? within(blob, range) : "outside the sparse checkout, and not to be had from git"
    }
    const bytes = files.peek(path, range)
    return Buffer.isBuffer(bytes) ? bytes : bytes.detail
  }
  const cache = yield* optionalCache
  const factCache = cache && factCacheOver(cache, idsOnDisk(cache, files, git.repository.objectFormat))

  return {
    snapshot: snapshotOf({ kinds, read, linkTarget, unnameable }, parse, factCache),
    head,
    history: yield* openHistory(head),
    ...clockAt(yield* Clock.currentTimeMillis),
    warnings: [
      ...unnameable.map((path) => `${path} was skipped: its name is not UTF-8`),
      ...(git.repository.shallow
        ? [
            "This is a shallow clone, so ages are lower bounds and older removals are unknown. Run `git fetch --unshallow`.",
          ]
        : []),
    ],
  }
})
