import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { Model } from "../../services/model/model.js"
import { classify } from "../../steps/classify/classify.js"
import { finalize } from "../../steps/finalize/finalize.js"
import { scan } from "../../steps/scan/scan.js"
import type { ValidReport } from "../../steps/validate/validate.js"
import { validate } from "../../steps/validate/validate.js"
import type { Failure } from "../errors.js"
import type { BaselineOptions } from "../known/baseline.js"
import { acceptedByChange, baselineFor } from "../known/baseline.js"
import type { CheckReport } from "../known/check-report.js"
import { withoutKnown } from "../known/check-report.js"
import type { Since } from "../known/since.js"
import { brokenSince } from "../known/since.js"
import { scanStaged } from "../known/staged.js"
import type { Services } from "../live.js"
import type { CheckOptions } from "./check.js"
import { loadFor } from "./check.js"

/** A change is judged on proof alone, or a hook would pay for a model, or wait for one, at every commit. */
const withoutModel = <A, E>(effect: Effect.Effect<A, E, Services>): Effect.Effect<A, E, Services> =>
  Effect.mapInputContext(effect, (context: Context.Context<Services>) => Context.omit(Model)(context))

/**
 * What has broken since a commit. It stores nothing: a hook checks every commit, which must neither replace the full
 * report nor put off the next full check.
 */
export const checkChange = (
  since: Since,
  options: CheckOptions & BaselineOptions,
): Effect.Effect<ValidReport & CheckReport, Failure, Services> =>
  Effect.gen(function* () {
    const loaded = yield* loadFor(options)
    const looking = (lifetimes: boolean) =>
      Effect.gen(function* () {
        const asked = { ...options, lifetimes }
        const scanned = yield* since.staged ? scanStaged(loaded, asked, since.commit) : scan(loaded, asked)
        return { scanned, broken: yield* brokenSince(scanned, since, options) }
      })
    // Judging what is finished is most of the work, and matters here only to excuse a link that has broken.
    const quick = since.staged && !options.checks ? yield* looking(false) : undefined
    const { scanned, broken } =
      quick && !quick.broken.findings.some(({ check }) => check.startsWith("broken-")) ? quick : yield* looking(true)
    const whole = yield* baselineFor(scanned, { ...options, staged: since.staged })
    const baseline = since.commit ? yield* acceptedByChange(whole, broken, since.commit) : whole
    const finalized = yield* finalize(yield* withoutModel(classify(broken)), options)
    return yield* validate(withoutKnown(finalized, since, baseline))
  })
