import { createHash } from "node:crypto"
import * as Effect from "effect/Effect"
import { planClean } from "../../steps/apply/plan/plan-clean.js"
import type { Outcome } from "../../steps/apply/transact/plan.js"
import { transact } from "../../steps/apply/transact/transact.js"
import type { Entry, Report } from "../../steps/finalize/report.js"
import { load } from "../../steps/load/load.js"
import { Refused } from "../../steps/load/refused.js"
import { listed } from "../../steps/load/wording.js"
import { scan } from "../../steps/scan/scan.js"
import { stamp } from "../../steps/stamp/stamp.js"
import { validate } from "../../steps/validate/validate.js"
import { ALL_CHECKS } from "../checks.js"
import type { Failure } from "../errors.js"
import { status } from "../hygiene/status.js"
import type { Services } from "../live.js"

export interface Named {
  readonly path: string
  readonly fingerprint?: string
}

/** Of what a person agrees to. A later check that finds other content, edits or referrers gives another. */
export const fingerprintOf = ({ path, expected_sha256, exact_edit, referenced_by }: Entry): string =>
  createHash("sha256")
    .update(JSON.stringify([path, expected_sha256, exact_edit, referenced_by]))
    .digest("hex")
    .slice(0, 16)

const chosenFrom = ({ entries }: Report, named: ReadonlyArray<Named>): Effect.Effect<Array<Entry>, Refused> => {
  const current = new Map(entries.map((entry) => [entry.path, fingerprintOf(entry)]))
  const problems = named.flatMap(({ path, fingerprint }) => {
    if (!current.has(path)) return `${path} is not the exact path of an entry`
    return fingerprint === undefined || fingerprint === current.get(path) ? [] : `${path} has another fingerprint`
  })
  const paths = new Set(named.map(({ path }) => path))
  return problems.length === 0
    ? Effect.succeed(entries.filter(({ path }) => paths.has(path)))
    : new Refused({ why: `In the last check, ${listed(problems)}. Nothing was changed. Check and preview again.` })
}

/** `clean` for these entries of the stored report and no others, whatever their tiers. */
export const cleanExactly = (
  report: Report,
  named: ReadonlyArray<Named>,
  options: { readonly commit: boolean; readonly dryRun: boolean },
): Effect.Effect<Outcome, Failure, Services> =>
  Effect.gen(function* () {
    const chosen = yield* validate({ ...report, entries: yield* chosenFrom(report, named) })
    const planning = Effect.gen(function* () {
      const scanned = yield* scan(yield* load(ALL_CHECKS), { scope: report.scope ?? undefined })
      return yield* planClean(chosen, scanned, () => true)
    })
    const outcome = yield* transact(planning, { command: "clean", ...options })
    if (outcome.run === null) return outcome
    const waiting = Math.max(0, (yield* status).entries_waiting - outcome.applied.length)
    // The run has happened, so a failure from here on must not say that nothing changed.
    yield* Effect.catchAll(stamp("last_clean", waiting), ({ message }) => Effect.logWarning(message))
    return outcome
  })
