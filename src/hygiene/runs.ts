import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { Git } from "../../services/git/git.js"
import { backupRef, storedRuns } from "../../steps/apply/transact/backups.js"
import { exclusively } from "../../steps/apply/transact/exclusively.js"
import { worktreeName } from "../../steps/apply/transact/places.js"
import type { Outcome } from "../../steps/apply/transact/plan.js"
import { reverse } from "../../steps/apply/transact/reverse.js"
import type { Run } from "../../steps/apply/transact/run.js"
import { Refused } from "../../steps/load/refused.js"
import { DAY_MS } from "../../steps/scan/lifecycle/age.js"
import type { Failure } from "../errors.js"
import type { Services } from "../live.js"

export interface RunSummary extends Pick<Run, "id" | "command" | "subject" | "at" | "commit"> {
  readonly files: number
  readonly undone: boolean
}

/** A run is undone by a later one that has not been undone itself. */
const undoneAmong = (runs: ReadonlyArray<Run>): ReadonlySet<string> =>
  runs.reduceRight(
    (undone, { id, undoes }) => (undoes && !undone.has(id) ? undone.add(undoes) : undone),
    new Set<string>(),
  )

const readable = Effect.map(storedRuns, (stored) => stored.flatMap(({ run }) => run ?? []))

/** The runs that have a backup, newest first. */
export const listRuns: Effect.Effect<ReadonlyArray<RunSummary>, Failure, Services> = Effect.map(readable, (runs) => {
  const undone = undoneAmong(runs)
  return runs
    .map(({ id, command, subject, at, commit, steps }) => ({
      id,
      command,
      subject,
      at,
      commit,
      files: steps.length,
      undone: undone.has(id),
    }))
    .reverse()
})

const unknown = (id: string): Refused => new Refused({ why: `There is no run ${id}. \`dochygiene runs\` lists them.` })

/** Drops the backups of the named runs and of those older than some days, after which they cannot be undone. */
export const dropRuns = (
  ids: ReadonlyArray<string>,
  olderThanDays: number | undefined,
  dryRun: boolean,
): Effect.Effect<ReadonlyArray<string>, Failure, Services> =>
  Effect.gen(function* () {
    const stored = yield* storedRuns
    const missing = ids.find((id) => !stored.some((each) => each.id === id))
    if (missing) return yield* unknown(missing)
    const limit = (yield* Clock.currentTimeMillis) - (olderThanDays ?? Number.POSITIVE_INFINITY) * DAY_MS
    const dropped = stored
      .filter(({ id, run }) => ids.includes(id) || (run && Date.parse(run.at) < limit))
      .map(({ id }) => id)
    if (!dryRun) yield* (yield* Git).deleteRefs(dropped.map(backupRef))
    return dropped
  }).pipe(dryRun ? (work) => work : exclusively)

const runToUndo = (id: string | undefined): Effect.Effect<Run, Failure, Services> =>
  Effect.gen(function* () {
    const stored = yield* storedRuns
    const here = worktreeName((yield* Git).repository)
    const undone = undoneAmong(stored.flatMap(({ run }) => run ?? []))
    const chosen = stored.findLast((each) =>
      id === undefined
        ? !each.run || (each.run.worktree === here && !each.run.undoes && !undone.has(each.id))
        : each.id === id,
    )
    if (!chosen) return yield* id === undefined ? new Refused({ why: "There is no run to undo." }) : unknown(id)
    return (
      chosen.run ??
      (yield* new Refused({
        why: `The backup ${backupRef(chosen.id)} is damaged, or from a later release of dochygiene.`,
      }))
    )
  })

export interface UndoOptions {
  /** The default is this work tree's last run that is not undone. */
  readonly run?: string
  readonly dryRun?: boolean
  /** `false` leaves the reversal of a committed run staged. */
  readonly commit?: boolean
}

export const undo = ({
  run: id,
  dryRun,
  commit = true,
}: UndoOptions = {}): Effect.Effect<Outcome, Failure, Services> => {
  const work = Effect.flatMap(runToUndo(id), (run) => reverse(run, { command: "undo", commit, dryRun }))
  return dryRun ? work : exclusively(work)
}
