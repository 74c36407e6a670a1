import * as Effect from "effect/Effect"
import { classify } from "../../steps/classify/classify.js"
import { type FinalizeOptions, finalize } from "../../steps/finalize/finalize.js"
import { load } from "../../steps/load/load.js"
import { type ScanOptions, scan } from "../../steps/scan/scan.js"
import { stamp } from "../../steps/stamp/stamp.js"
import { type ValidReport, validate } from "../../steps/validate/validate.js"
import { write } from "../../steps/write/write.js"
import { ALL_CHECKS } from "../checks.js"
import type { Failure } from "../errors.js"
import type { Services } from "../live.js"

export interface CheckOptions extends ScanOptions, FinalizeOptions {}

export const check = (options: CheckOptions = {}): Effect.Effect<ValidReport, Failure, Services> =>
  Effect.gen(function* () {
    const loaded = yield* load([...ALL_CHECKS, ...(options.checks ?? [])])
    const scanned = yield* scan(loaded, options)
    const proposals = yield* classify(scanned)
    const finalized = yield* finalize(proposals, options)
    const report = yield* validate(finalized)
    yield* write(report)
    yield* stamp("last_check", report.entries.length)
    return report
  })
