import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { DAY_MS } from "../../base/time.js"
import { optionalCache } from "../../services/cache/cache.js"
import type { Inputs } from "../../services/cache/inputs.js"
import { watcherOver } from "../../services/cache/inputs.js"
import { Files } from "../../services/files/files.js"
import { Git } from "../../services/git/git.js"
import { isMarkdown } from "../../services/markdown/markdown.js"
import { Model } from "../../services/model/model.js"
import type { Report } from "../../steps/finalize/report.js"
import { userRulebookPath } from "../../steps/load/rulebook.js"
import { CHECKS } from "../../steps/scan/checks/registry.js"
import type { AfterEdits, Kept } from "../../steps/scan/kept.js"
import type { Scan } from "../../steps/scan/scan.js"
import type { Survey } from "../../steps/scan/survey.js"
import type { Services } from "../live.js"

/**
 * Lets the last report stand while nothing that it was worked out from has changed, and most of its findings while only
 * documents were edited.
 */

interface Basis {
  /** What was asked for. */
  readonly key: string
  readonly fromMs: number
  readonly untilMs: number
  readonly inputs: Inputs
}

/** Ages are told and compared in whole days, unless a rule's limit has a fraction. */
const nextAgeChange = ({ nowMs, moments, lifecycle }: Survey): number =>
  [...lifecycle.units.values()].some(({ rule }) => (rule.max_age_days ?? 0) % 1 !== 0)
    ? nowMs
    : [...moments].reduce(
        (next, moment) => Math.min(next, moment + Math.ceil((nowMs - moment) / DAY_MS) * DAY_MS),
        Number.MAX_SAFE_INTEGER,
      )

const keptOf = ({ findings, coverage, survey }: Scan): Kept => ({
  findings: findings.filter(({ check }) => CHECKS.some(({ id, perDocument }) => id === check && perDocument)),
  coverage,
  plain: survey.plain(),
})

/** With no `key`, no cache, a model, or a history that commits' ids do not settle, it is always worked out. */
export const reusing = <R extends Report, E>(
  key: string | undefined,
  working: (afterEdits?: AfterEdits) => Effect.Effect<{ readonly report: R; readonly scanned: Scan }, E, Services>,
): Effect.Effect<R, E, Services> =>
  Effect.gen(function* () {
    const [cache, { repository }] = [yield* optionalCache, yield* Git]
    const hasModel = Option.isSome(yield* Effect.serviceOption(Model))
    if (key === undefined || !cache || hasModel || repository.shallow || repository.grafted)
      return (yield* working()).report

    const [bases, reports, keeping] = [
      cache.table<Basis>("report"),
      cache.table<R>("report"),
      cache.table<Kept>("report"),
    ]
    const watcher = watcherOver(yield* Files, repository.root, cache.settledMs)
    const asked = JSON.stringify([key, repository.root, yield* userRulebookPath])
    const [nowMs, basis] = [yield* Clock.currentTimeMillis, bases.get("basis")]
    const edited = basis?.key === asked ? yield* watcher.editedSince(basis.inputs) : undefined
    const isInTime = basis && (basis.fromMs === nowMs || (basis.fromMs < nowMs && nowMs < basis.untilMs))
    const stored = isInTime && edited?.length === 0 && reports.get("report")
    if (stored) return { ...stored, generated_at: new Date(nowMs).toISOString() }

    const kept = edited?.every(isMarkdown) ? keeping.get("kept") : undefined
    const { report, scanned } = yield* watcher.watching(working(kept && { kept, edited: new Set(edited) }))
    // An edit that is still warm will be looked at again, and what is stored serves for that too.
    const inputs = kept && edited?.some(watcher.isUnsettled) ? undefined : watcher.inputs(kept && basis?.inputs)
    if (inputs) {
      bases.set("basis", { key: asked, fromMs: scanned.survey.nowMs, untilMs: nextAgeChange(scanned.survey), inputs })
      reports.set("report", report)
      keeping.set("kept", keptOf(scanned))
    }
    return report
  })
