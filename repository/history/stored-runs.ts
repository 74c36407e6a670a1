import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { GitFailed } from "../../services/git/errors.js"
import { Git } from "../../services/git/git.js"
import type { Run } from "./run.js"
import { decodeRun } from "./run.js"

/** Each ref points straight at a tree, which keeps it out of `git log --all`, and is shared by all work trees. */
const BACKUPS = "refs/dochygiene/"

export const backupRef = (run: string): string => `${BACKUPS}${run}`

export const numberOfRun = (run: string): number => Number.parseInt(run, 10) || 0

/** Oldest first. */
export const runIds: Effect.Effect<ReadonlyArray<string>, GitFailed, Git> = Effect.gen(function* () {
  const refs = yield* (yield* Git).refs(BACKUPS)
  return refs.map((ref) => ref.slice(BACKUPS.length)).sort((a, b) => numberOfRun(a) - numberOfRun(b))
})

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
