import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Files } from "../../services/files/files.js"
import { readState } from "../../steps/stamp/stamp.js"

const DUE_AFTER_MS = 7 * 86_400_000

export interface Status {
  readonly last_check: string | null
  readonly last_clean: string | null
  readonly entries_waiting: number
  /** There has been no check for a week. */
  readonly due: boolean
}

const timeOf = (value: unknown): string | null =>
  typeof value === "string" && !Number.isNaN(Date.parse(value)) ? new Date(value).toISOString() : null

export const status: Effect.Effect<Status, never, Files> = Effect.gen(function* () {
  const state = yield* readState
  const last_check = timeOf(state.last_check)
  return {
    last_check,
    last_clean: timeOf(state.last_clean),
    entries_waiting: typeof state.entries_waiting === "number" ? state.entries_waiting : 0,
    due: last_check === null || (yield* Clock.currentTimeMillis) - Date.parse(last_check) > DUE_AFTER_MS,
  }
})
