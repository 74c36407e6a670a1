import { randomBytes } from "node:crypto"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { GitFailed } from "../../../services/git/errors.js"
import { type EntryEdits, Git } from "../../../services/git/git.js"
import { decodeRun, type Run, type Step } from "./run.js"

/** Each ref points straight at a tree, which keeps it out of `git log --all`, and is shared by all work trees. */
const BACKUPS = "refs/dochygiene/"

export const backupRef = (run: string): string => `${BACKUPS}${run}`

const numberOf = (run: string): number => Number.parseInt(run, 10) || 0

/** Oldest first. */
export const runIds: Effect.Effect<ReadonlyArray<string>, GitFailed, Git> = Effect.gen(function* () {
  const refs = yield* (yield* Git).refs(BACKUPS)
  return refs.map((ref) => ref.slice(BACKUPS.length)).sort((a, b) => numberOf(a) - numberOf(b))
})

/** The number orders runs whatever the clock says, and the rest tells apart those of different clones. */
export const nextRunId: Effect.Effect<string, GitFailed, Git> = Effect.map(
  runIds,
  (ids) => `${numberOf(ids.at(-1) ?? "") + 1}-${randomBytes(3).toString("hex")}`,
)

/** Every blob that either side of the run has, under names that `git show` can reach. */
export const backupEntries = (steps: ReadonlyArray<Step>, recordId: string): EntryEdits => [
  ["run.json", { mode: "100644", id: recordId }],
  ...steps.flatMap((step) =>
    (["before", "after"] as const).flatMap((side) => {
      const { disk, index, head } = step[side]
      const blobs = {
        [side]: disk?.id,
        [`${side}-staged`]: index?.id === disk?.id ? undefined : index?.id,
        [`${side}-committed`]: head?.id === index?.id ? undefined : head?.id,
      }
      return Object.entries(blobs).flatMap(([folder, id]) =>
        id ? [[`${folder}/${step.path}`, { mode: "100644", id }] as const] : [],
      )
    }),
  ),
]

/** Oldest first. A backup that a later release wrote, or that is damaged, has no `run`. */
export const storedRuns: Effect.Effect<
  ReadonlyArray<{ readonly id: string; readonly run: Run | undefined }>,
  GitFailed,
  Git
> = Effect.gen(function* () {
  const ids = yield* runIds
  const recordOf = (id: string): string => `${backupRef(id)}:run.json`
  const records = yield* (yield* Git).blobs(ids.map(recordOf))
  return ids.map((id) => ({ id, run: Option.getOrUndefined(decodeRun(records.get(recordOf(id))?.toString())) }))
})
