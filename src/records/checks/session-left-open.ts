import * as Effect from "effect/Effect"
import { counted } from "../../../base/wording.js"
import type { Check } from "../../../steps/scan/check.js"
import type { DoctorInput } from "../input.js"
import { signsOfLife } from "../read/ledger.js"
import { spanOf } from "../read/time.js"

export const sessionLeftOpen: Check<DoctorInput> = {
  id: "session-left-open",
  category: "lifecycle",
  severity: "warning",
  class: "advisory",
  commands: ["doctor", "watch"],
  claim: "No open session has gone without a sign of life for longer than the policy allows.",
  run: ({ open, policy, ledger, isHere, nowMs }) =>
    Effect.sync(() => {
      const { key, value: limit, problem } = policy.strandedAfterMs
      if (problem) return { findings: [], status: "blocked", detail: `${key} cannot be read` }
      if (limit === undefined) return { findings: [], status: "n/a", detail: `the policy sets no time limit (${key})` }
      // Another checkout's session writes to that checkout's ledger, so its silence here means nothing.
      const ours = open.filter(({ worktree }) => isHere(worktree))
      if (ours.length > 0 && ledger.problem)
        return { findings: [], status: "blocked", detail: `${ledger.path} ${ledger.problem.message}` }
      const signs = ours.length > 0 ? signsOfLife(ledger) : undefined
      const undated = ours.filter(({ startedMs }) => startedMs === undefined).length
      return {
        findings: ours.flatMap(({ path, id, startedMs }) => {
          if (startedMs === undefined) return []
          const idle = nowMs - Math.max(startedMs, signs?.get(id?.text ?? "") ?? startedMs)
          const message = `${id?.text ?? "the session"} is still open, with no sign of life for ${spanOf(idle)}; ${key} is ${spanOf(limit)}`
          return idle > limit ? { path, message, fix: "close it, or recover it if its worker is gone" } : []
        }),
        status: undated > 0 ? "blocked" : "checked",
        detail: [
          `${counted(ours.length, "open session")}, limit ${spanOf(limit)}`,
          ...(ours.length < open.length ? [`${open.length - ours.length} of other checkouts not judged`] : []),
          ...(undated > 0 ? [`${undated} with no readable start`] : []),
        ].join("; "),
      }
    }),
}
