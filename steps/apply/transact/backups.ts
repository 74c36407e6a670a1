import { randomBytes } from "node:crypto"
import * as Effect from "effect/Effect"
import type { Step } from "../../../repository/history/run.js"
import { numberOfRun, runIds } from "../../../repository/history/stored-runs.js"
import type { GitFailed } from "../../../services/git/errors.js"
import type { EntryEdits, Git } from "../../../services/git/git.js"

/** The number orders runs whatever the clock says, and the rest tells apart those of different clones. */
export const nextRunId: Effect.Effect<string, GitFailed, Git> = Effect.map(
  runIds,
  (ids) => `${numberOfRun(ids.at(-1) ?? "") + 1}-${randomBytes(3).toString("hex")}`,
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
