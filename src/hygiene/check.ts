import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { Refused } from "../../base/refused.js"
import { isReadOnly } from "../../services/files/files.js"
import { Model } from "../../services/model/model.js"
import { classify } from "../../steps/classify/classify.js"
import { type FinalizeOptions, finalize } from "../../steps/finalize/finalize.js"
import { load } from "../../steps/load/load.js"
import { type ScanOptions, scan } from "../../steps/scan/scan.js"
import { stamp } from "../../steps/stamp/stamp.js"
import { type ValidReport, validate } from "../../steps/validate/validate.js"
import { write } from "../../steps/write/write.js"
import { ALL_CHECKS } from "../checks.js"
import type { Failure } from "../errors.js"
import { acceptedByChange, type BaselineOptions, baselineFor, saveBaseline } from "../known/baseline.js"
import { type CheckReport, withoutKnown } from "../known/check-report.js"
import { brokenSince, type SinceOptions, startOfChange } from "../known/since.js"
import { scanStaged } from "../known/staged.js"
import type { Services } from "../live.js"

export interface CheckOptions extends ScanOptions, FinalizeOptions, SinceOptions, BaselineOptions {}

/** A change is judged on proof alone, or a hook would pay for a model, or wait for one, at every commit. */
const withoutModel = <A, E>(effect: Effect.Effect<A, E, Services>): Effect.Effect<A, E, Services> =>
  Effect.mapInputContext(effect, (context: Context.Context<Services>) => Context.omit(Model)(context))

export const check = (options: CheckOptions = {}): Effect.Effect<ValidReport & CheckReport, Failure, Services> =>
  Effect.gen(function* () {
    const since = yield* startOfChange(options)
    const loaded = yield* load([...ALL_CHECKS, ...(options.checks ?? [])])
    const scanned = yield* (options.staged ? scanStaged : scan)(loaded, options)
    if (scanned.shortlist.length === 0 && /^(\.\.)?(\/|$)/.test(scanned.scope || "."))
      return yield* new Refused({
        why: `--scope: ${scanned.scope} is not inside the repository. A glob starts at its root, as docs/** does.`,
      })
    const whole = yield* baselineFor(scanned, options)
    const broken = yield* brokenSince(scanned, since, options)
    const baseline = since?.commit ? yield* acceptedByChange(whole, broken, since.commit) : whole
    const proposals = yield* since ? withoutModel(classify(broken)) : classify(broken)
    const finalized = yield* finalize(proposals, options)
    const report = yield* validate(withoutKnown(finalized, since, baseline))
    // A hook checks every commit, which must neither replace the full report nor put off the next full check.
    if (since) return report
    const unstored = yield* Effect.zipRight(write(report), stamp("last_check", report.entries.length)).pipe(
      Effect.as([]),
      Effect.catchIf(isReadOnly, ({ message }) =>
        Effect.succeed([`No report was stored, so clean has none to apply. ${message}`]),
      ),
    )
    yield* saveBaseline(baseline)
    return { ...report, warnings: [...unstored, ...report.warnings] }
  })
