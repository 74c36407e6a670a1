import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { Files } from "../../services/files/files.js"
import { Prompt } from "../../services/prompt/prompt.js"
import { planClean } from "../../steps/apply/plan/plan-clean.js"
import type { Outcome } from "../../steps/apply/transact/plan.js"
import { transact } from "../../steps/apply/transact/transact.js"
import { findingsOf } from "../../steps/finalize/report.js"
import { escapeGlob, selector, tooManyWildcards } from "../../steps/load/glob.js"
import { load } from "../../steps/load/load.js"
import { Refused } from "../../steps/load/refused.js"
import { PROJECT_RULES } from "../../steps/load/rulebook.js"
import { saveRules } from "../../steps/load/rulebook-edit.js"
import { counted } from "../../steps/load/wording.js"
import { brokenAnchor } from "../../steps/scan/checks/broken-anchor.js"
import { brokenLink } from "../../steps/scan/checks/broken-link.js"
import { duplicate } from "../../steps/scan/checks/duplicate.js"
import { lifecycle } from "../../steps/scan/checks/lifecycle.js"
import { superseded } from "../../steps/scan/checks/superseded.js"
import type { Finding } from "../../steps/scan/finding.js"
import { type ScanOptions, scan } from "../../steps/scan/scan.js"
import { stamp } from "../../steps/stamp/stamp.js"
import { type ValidReport, validate } from "../../steps/validate/validate.js"
import { storedReport } from "../../steps/write/stored-report.js"
import { ALL_CHECKS } from "../checks.js"
import type { Failure } from "../errors.js"
import type { Services } from "../live.js"
import { type CheckOptions, check } from "./check.js"
import { type Decision, decide, review } from "./checklist.js"
import { baselineFor } from "./known/baseline.js"
import { guardingNotes } from "./vault-notes.js"

export interface CleanOptions {
  /** Globs of the `confirm` entries to apply as well. */
  readonly confirm?: ReadonlyArray<string>
  readonly dryRun?: boolean
  /** `false` leaves the change staged. */
  readonly commit?: boolean
}

/** The checks that entries come from. */
const checksBehind = ({ entries }: ValidReport): ScanOptions["checks"] => [
  brokenLink,
  brokenAnchor,
  lifecycle,
  ...(entries.some(({ judged_by }) => judged_by === "model") ? [superseded, duplicate] : []),
]

/** A person decides where a `Prompt` service can ask one. Otherwise the tiers and the globs do. */
const decisionOn = (
  { entries }: ValidReport,
  { confirm = [], dryRun }: CleanOptions,
): Effect.Effect<Decision & { readonly asked: boolean }, Refused> =>
  Effect.gen(function* () {
    const excess = confirm.map(tooManyWildcards).find(Boolean)
    if (excess) return yield* new Refused({ why: `--confirm: ${excess}` })
    const paths = new Set(entries.map(({ path }) => path))
    // An entry's own path means that entry, whatever marks its name holds.
    const selectors = confirm.map((glob) => (paths.has(glob) ? (path: string) => path === glob : selector(glob)))
    for (const [at, selects] of selectors.entries())
      if (!entries.some(({ path }) => selects(path)))
        yield* Effect.logWarning(`--confirm ${confirm[at]} matches no entry`)
    const confirmed = [...paths].filter((path) => selectors.some((selects) => selects(path)))
    const prompt = Option.getOrUndefined(yield* Effect.serviceOption(Prompt))
    if (!prompt?.interactive || dryRun || entries.length === 0)
      return { ticked: new Set(confirmed), kept: [], asked: false }
    const automatic = entries.filter(({ safety_tier }) => safety_tier === "auto").map(({ path }) => path)
    const decision = yield* Effect.provideService(
      decide(entries, [...new Set([...automatic, ...confirmed])]),
      Prompt,
      prompt,
    )
    return decision ? { ...decision, asked: true } : yield* new Refused({ why: "Cancelled. Nothing was changed." })
  })

const keepForGood = (paths: ReadonlyArray<string>): Effect.Effect<void, Failure, Services> =>
  Effect.gen(function* () {
    if (paths.length === 0) return
    const files = yield* Files
    const globOf = (path: string): string => escapeGlob(path) + (files.stat(path)?.kind === "directory" ? "/" : "")
    yield* saveRules(
      PROJECT_RULES,
      paths.map((path) => ({ glob: globOf(path), lifetime: "keep" })),
    )
    yield* Effect.logInfo(`Added ${counted(paths.length, "keep rule")} to ${PROJECT_RULES}. Commit it to share them.`)
  })

const apply = (
  command: string,
  source: Effect.Effect<ValidReport, Failure, Services>,
  options: CleanOptions,
): Effect.Effect<Outcome, Failure, Services> =>
  Effect.gen(function* () {
    let kept: ReadonlyArray<string> = []
    const planning = Effect.gen(function* () {
      const report = yield* source
      const decision = yield* decisionOn(report, options)
      kept = decision.kept
      const loaded = yield* load(ALL_CHECKS)
      const scanned = yield* scan(loaded, { scope: report.scope ?? undefined, checks: checksBehind(report) })
      // An `auto` entry that a person unticked stays too.
      const entries = report.entries.filter(
        ({ path, safety_tier }) => !decision.asked || safety_tier !== "auto" || decision.ticked.has(path),
      )
      const plan = yield* planClean(
        yield* validate({ ...report, entries }),
        scanned,
        (path) => decision.ticked.has(path),
        options.dryRun ? undefined : review,
      )
      const unticked =
        report.entries.length === entries.length ? [] : report.entries.filter((entry) => !entries.includes(entry))
      return {
        ...plan,
        skipped: [
          ...plan.skipped,
          ...unticked.map(({ path }) => ({ path, reason: "needs-confirmation" as const, detail: "it was not ticked" })),
        ],
      }
    })
    const outcome = yield* transact(planning, { command, commit: options.commit ?? true, dryRun: options.dryRun }).pipe(
      guardingNotes(options.dryRun),
    )
    if (options.dryRun) return outcome
    const waiting = outcome.skipped.filter(({ reason }) => reason === "needs-confirmation").length - kept.length
    // The run has happened, so a failure from here on must not say that nothing changed.
    yield* Effect.zipRight(keepForGood(kept), stamp("last_clean", waiting)).pipe(
      Effect.catchAll(({ message }) => Effect.logWarning(message)),
    )
    return outcome
  })

/** Applies the stored report, verified again against the live repository. */
export const clean = (options: CleanOptions = {}): Effect.Effect<Outcome, Failure, Services> =>
  apply("clean", Effect.flatMap(storedReport, validate), options)

/** For a caller that has more to do with the report: `checking` runs inside the run's lock. */
export const sweepAfter = (
  checking: Effect.Effect<ValidReport, Failure, Services>,
  options: CleanOptions,
): Effect.Effect<Outcome, Failure, Services> => apply("sweep", checking, options)

/** `check`, then `clean`. */
export const sweep = (options: CheckOptions & CleanOptions = {}): Effect.Effect<Outcome, Failure, Services> =>
  sweepAfter(check(options), options)

/**
 * What is left after a sweep. It asks no model, since a run that has landed must not end by waiting for answers, and
 * stores nothing, since the next `clean` would lose the model's verdicts.
 */
export const findingsAfter = (
  report: ValidReport,
  { run }: Outcome,
): Effect.Effect<ReadonlyArray<Finding>, Failure, Services> =>
  Effect.gen(function* () {
    const before = findingsOf(report)
    if (run === null) return before
    const scanned = yield* scan(yield* load(ALL_CHECKS), { scope: report.scope ?? undefined })
    const { accepted } = yield* baselineFor(scanned, {})
    // A model's verdict decides how severe a lifecycle finding is.
    const judged = new Map(before.filter(({ served_when }) => served_when).map((finding) => [finding.path, finding]))
    return scanned.findings
      .filter((finding) => !accepted.has(finding))
      .map((finding) => (finding.served_when && judged.get(finding.path)) || finding)
  })
