import * as Effect from "effect/Effect"
import { Refused } from "../../../base/refused.js"
import type { Step } from "../../../repository/history/run.js"
import { sameEntry } from "../../../repository/snapshot/observe.js"
import { type FileFailed, Files } from "../../../services/files/files.js"
import type { GitFailed } from "../../../services/git/errors.js"
import { Git } from "../../../services/git/git.js"
import { placesIn } from "./places.js"

/** Git only asks whether index.lock exists, so its content can say whose it is. */
const MARK =
  "dochygiene holds this lock. If it was killed, its next writing command finishes the job and removes this.\n"

/** With the run lock held, an index lock that bears our mark is a dead run's, and is ours now. */
const holdsIndexLock: Effect.Effect<boolean, FileFailed, Files | Git> = Effect.gen(function* () {
  const bytes = yield* (yield* Files).read(placesIn((yield* Git).repository).indexLock)
  return bytes?.toString() === MARK
})

export const lockIndex: Effect.Effect<void, Refused | FileFailed, Files | Git> = Effect.gen(function* () {
  const { indexLock } = placesIn((yield* Git).repository)
  if (yield* holdsIndexLock) return
  yield* (yield* Files).write(indexLock, MARK, { exclusive: true, draft: "dochygiene-index.lock" }).pipe(
    Effect.mapError((error) =>
      error.code === "EEXIST"
        ? new Refused({
            why: `Another git process is using the index. Wait for it; if there is none, delete ${indexLock}`,
          })
        : error,
    ),
  )
})

export const unlockIndex: Effect.Effect<void, FileFailed, Files | Git> = Effect.gen(function* () {
  if (yield* holdsIndexLock) yield* (yield* Files).remove(placesIn((yield* Git).repository).indexLock)
})

export const removeScratchIndex: Effect.Effect<void, FileFailed, Files | Git> = Effect.gen(function* () {
  const [files, { scratchIndex }] = [yield* Files, placesIn((yield* Git).repository)]
  yield* files.remove(`${scratchIndex}.lock`)
  yield* files.remove(scratchIndex)
})

/**
 * Builds the next index aside, changing only entries that are still at their `before`, and gives the one rename that
 * puts it in place. The index must be locked.
 */
export const prepareIndex = (
  steps: ReadonlyArray<Step>,
): Effect.Effect<Effect.Effect<void, FileFailed>, GitFailed | FileFailed, Files | Git> =>
  Effect.gen(function* () {
    const [files, git] = [yield* Files, yield* Git]
    const { index, scratchIndex } = placesIn(git.repository)
    const entries = yield* git.index
    const due = steps.filter(
      ({ path, before, after }) => sameEntry(entries.get(path), before.index) && !sameEntry(before.index, after.index),
    )
    if (due.length === 0) return Effect.void
    yield* removeScratchIndex
    // The copy keeps the index's time, by which git knows which entries are too fresh to trust.
    if (files.stat(index)) yield* files.copy(index, scratchIndex)
    yield* git.editIndex(
      scratchIndex,
      due.map(({ path, after }) => [path, after.index]),
    )
    return files.rename(scratchIndex, index)
  })
