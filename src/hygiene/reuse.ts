import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { DAY_MS } from "../../base/time.js"
import { optionalCache } from "../../services/cache/cache.js"
import type { Inputs } from "../../services/cache/inputs.js"
import { watcherOver } from "../../services/cache/inputs.js"
import { Files } from "../../services/files/files.js"
import { Git } from "../../services/git/git.js"
import { Model } from "../../services/model/model.js"
import type { Report } from "../../steps/finalize/report.js"
import { userRulebookPath } from "../../steps/load/rulebook.js"
import type { Survey } from "../../steps/scan/survey.js"
import type { Services } from "../live.js"

/** Lets the last report stand while nothing that it was worked out from has changed. */

interface Basis {
  /** What was asked for. */
  readonly key: string
  readonly fromMs: number
  readonly untilMs: number
  readonly inputs: Inputs
}

/** Ages are told and compared in whole days, unless a rule's limit has a fraction. */
export const nextAgeChange = ({ nowMs, moments, lifecycle }: Survey): number =>
  [...lifecycle.units.values()].some(({ rule }) => (rule.max_age_days ?? 0) % 1 !== 0)
    ? nowMs
    : [...moments].reduce(
        (next, moment) => Math.min(next, moment + Math.ceil((nowMs - moment) / DAY_MS) * DAY_MS),
        Number.MAX_SAFE_INTEGER,
      )

/** With no `key`, no cache, a model, or a history that commits' ids do not settle, it is always worked out. */
export const reusing = <R extends Report, E>(
  key: string | undefined,
  working: Effect.Effect<{ readonly report: R; readonly untilMs: number }, E, Services>,
): Effect.Effect<R, E, Services> =>
  Effect.gen(function* () {
    const [cache, { repository }] = [yield* optionalCache, yield* Git]
    const hasModel = Option.isSome(yield* Effect.serviceOption(Model))
    if (key === undefined || !cache || hasModel || repository.shallow || repository.grafted)
      return (yield* working).report

    const [bases, reports] = [cache.table<Basis>("report"), cache.table<R>("report")]
    const watcher = watcherOver(yield* Files, repository.root, cache.settledMs)
    const asked = JSON.stringify([key, repository.root, yield* userRulebookPath])
    const [nowMs, basis] = [yield* Clock.currentTimeMillis, bases.get("basis")]
    const isInTime = basis && (basis.fromMs === nowMs || (basis.fromMs < nowMs && nowMs < basis.untilMs))
    const stored =
      isInTime && basis.key === asked && (yield* watcher.areUnchanged(basis.inputs)) && reports.get("report")
    if (stored) return { ...stored, generated_at: new Date(nowMs).toISOString() }

    const { report, untilMs } = yield* watcher.watching(working)
    const inputs = watcher.inputs()
    if (inputs) {
      bases.set("basis", { key: asked, fromMs: Date.parse(report.generated_at), untilMs, inputs })
      reports.set("report", report)
    }
    return report
  })
