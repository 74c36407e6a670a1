import * as Effect from "effect/Effect"
import type { Files } from "../../../services/files/files.js"
import { Git } from "../../../services/git/git.js"
import { Refused } from "../../load/refused.js"
import { type Observed, observe, sameEntry } from "../../scan/snapshot/observe.js"
import { backupRef } from "./backups.js"
import { build } from "./build.js"
import { diffsOf } from "./diffs.js"
import type { ApplyFailure } from "./exclusively.js"
import { land } from "./land.js"
import type { ApplyOptions, Outcome } from "./plan.js"
import { type Run, type Step, type Version, versionOf } from "./run.js"
import { landed, refusalFor } from "./transact.js"

const PLACES = ["head", "index", "disk"] as const

/** The step that takes a path back, or why that would overwrite later work. What is back already stays as it is. */
const stepBack = ({ path, before, after, repair }: Step, seen: Observed, commit: boolean): Step | string => {
  if (seen.hazard) return `${path} ${seen.hazard}`
  const now = versionOf(seen)
  // A checkout may have changed the line endings on disk.
  const isAt = (version: Version, place: keyof Version): boolean =>
    now[place]?.id === version[place]?.id ||
    (place === "disk" && seen.staged && version === after && after.index !== null && now.index?.id === after.index.id)
  const changed = PLACES.filter((place) => before[place]?.id !== after[place]?.id && !isAt(before, place))
  if (changed.some((place) => !isAt(after, place))) return `${path} has changed since`
  const back = (place: keyof Version): Version[keyof Version] => (changed.includes(place) ? before[place] : now[place])
  return {
    path,
    repair,
    before: now,
    after: { head: commit ? back("head") : now.head, index: back("index"), disk: back("disk") },
  }
}

const opOf = ({ before, after }: Step): string =>
  after.disk === null ? "delete" : before.disk === null ? "restore" : "edit"

/** Reverses a run, under the run lock. A committed run is reversed by a new commit. */
export const reverse = (
  run: Run,
  { command, commit, dryRun }: ApplyOptions,
): Effect.Effect<Outcome, ApplyFailure, Files | Git> =>
  Effect.gen(function* () {
    const git = yield* Git
    const base = yield* git.resolve("HEAD")
    const observation = yield* observe(
      base,
      run.steps.map(({ path }) => path),
    )
    const results = run.steps.map((step) => stepBack(step, observation.of(step.path), commit))
    const conflicts = results.filter((result) => typeof result === "string").sort()
    if (conflicts.length > 0) {
      return yield* refusalFor(
        conflicts,
        `Undoing ${run.id} would overwrite later work. Put that aside, or take single files with: git show ${backupRef(run.id)}:before/PATH`,
      )
    }
    const steps = results
      .filter((result) => typeof result !== "string")
      .filter(({ before, after }) => PLACES.some((place) => !sameEntry(before[place], after[place])))
    if (steps.length === 0)
      return yield* new Refused({ why: `Everything that run ${run.id} changed is already as it was before.` })

    const contents = yield* git.blobs(
      steps.flatMap(({ before, after }) => (after.disk && after.disk.id !== before.disk?.id ? after.disk.id : [])),
    )
    const applied = steps.map((step) => ({ path: step.path, op_type: opOf(step) }))
    const outcome = { run: null, commit: null, applied, skipped: [], repaired: [], unrepaired: [] }
    if (dryRun) {
      const edits = steps
        .filter((step) => opOf(step) === "edit")
        .map(({ path, after }) => ({ path, content: contents.get(after.disk?.id ?? "") ?? null }))
      return { ...outcome, diffs: yield* diffsOf(edits) }
    }
    const body = [`This reverses run ${run.id}${run.commit ? `, commit ${run.commit}` : ""}.`]
    const built = yield* build({
      command,
      subject: `Undo "${run.subject}"`,
      base,
      undoes: run.id,
      body,
      steps,
      contents,
    })
    yield* land(built)
    return { ...outcome, ...(yield* landed(built.run)) }
  })
