import * as Effect from "effect/Effect"
import { beneath, foldersOf, isInside } from "../../../base/paths.js"
import { lastChange, type Touch } from "../../../repository/history/history.js"
import { lastOwnChange, restorations } from "../../../repository/history/restored.js"
import type { Observation } from "../../../repository/snapshot/observe.js"
import type { WorkTree } from "../../../repository/work-tree.js"
import { Files } from "../../../services/files/files.js"
import type { GitFailed } from "../../../services/git/errors.js"
import { Git } from "../../../services/git/git.js"
import { type DatedUnit, gitStateOf, type Unit } from "./unit.js"

/** Adds git state and age. `observation` must cover the units' files. */
export const dated = <U extends Pick<Unit, "path" | "kind" | "files">>(
  { history, snapshot, nowMs, daysSince }: WorkTree,
  observation: Observation,
  units: ReadonlyArray<U>,
): Effect.Effect<Array<U & Omit<DatedUnit, keyof Unit>>, GitFailed, Git | Files> =>
  Effect.gen(function* () {
    if (units.length === 0) return []
    const [git, disk] = [yield* Git, yield* Files]
    const tracked = units.flatMap(({ files }) => files.filter((file) => observation.committed.has(file)))
    const [recent, undone] = yield* Effect.all([history.reaching(tracked), restorations], { concurrency: "unbounded" })
    const undoingOf = (file: string): Touch | undefined =>
      [lastChange(recent, file)].find((touch) => touch && undone.undid(touch, recent))
    const isBack = (file: string): boolean => undone.broughtBack(file, observation.of(file).disk)
    const past = units.some(({ files }) => files.some((file) => undoingOf(file) || isBack(file)))
      ? yield* history.whole
      : recent
    /** An undo that is only staged has brought back what HEAD's last change to it removed. */
    const changeOf = (file: string): Touch | undefined =>
      lastOwnChange(
        past,
        undone,
        file,
        observation.committed.has(file) || !snapshot.kinds.has(file) ? undefined : observation.of(file).index?.id,
      )
    // HEAD is asked too, since a file that was just deleted may be older than the history that was read.
    const gone = units.some(({ kind }) => kind === "directory")
      ? [...new Set([...past.paths(), ...observation.committed.keys()])]
          .filter((file) => !snapshot.kinds.has(file))
          .sort()
      : []

    return units.map((unit) => {
      // Removing a file from a directory changes the directory too.
      const removed = unit.kind === "directory" ? beneath(gone, unit.path) : []
      const committed = unit.files.filter((file) => observation.committed.has(file) || (isBack(file) && changeOf(file)))
      const newest = (committed.length > 0 ? [...committed, ...removed] : [])
        .map(changeOf)
        .reduce<Touch | undefined>((a, b) => (b && (!a || b.depth < a.depth) ? b : a), undefined)
      const gitState = removed.some((file) => observation.committed.has(file))
        ? "dirty"
        : gitStateOf(unit.files, observation)

      const uncommitted = unit.files.filter((file) => observation.of(file).state !== "clean")
      // What undo wrote has its old time again, but the folder that it made does not.
      const folders =
        gitState === "clean" || (uncommitted.length > 0 && uncommitted.every(isBack))
          ? []
          : [unit.path, ...uncommitted.flatMap(foldersOf).filter((folder) => isInside(folder, unit.path))]
      const unread = committed.length > 0 && !newest
      const commitMs = unread ? (past.oldest?.timeMs ?? nowMs) : (newest?.commit.timeMs ?? 0)
      const written = uncommitted.filter((file) => !(isBack(file) && observation.of(file).staged && changeOf(file)))
      const changedMs = [...written, ...folders].reduce(
        (latest, path) => Math.max(latest, disk.stat(path)?.mtimeMs ?? 0),
        commitMs,
      )
      return {
        ...unit,
        gitState,
        changedMs,
        ageDays: daysSince(changedMs),
        isLatest: (newest?.depth ?? 0) <= (past.newest?.depth ?? Number.POSITIVE_INFINITY),
        restored: unit.files.some((file) => {
          const undoing = undoingOf(file)
          const isCommitted = undoing?.kind === "added" && undoing !== changeOf(file)
          return isCommitted ? undoing.depth < (newest?.depth ?? 0) : isBack(file)
        }),
        undated: unread || (git.repository.shallow && newest?.commit.hasParent === false),
      }
    })
  })
