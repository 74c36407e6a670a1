import { counted, listed } from "../../../base/wording.js"
import { isDeletion } from "../../../steps/classify/proposal.js"
import { type Entry, findingsOf } from "../../../steps/finalize/report.js"
import { reasonsToAsk } from "../../../steps/finalize/tier.js"
import type { Finding, State } from "../../../steps/scan/finding.js"
import { isProven } from "../../../steps/scan/lifecycle/state.js"
import type { CheckReport } from "../../known/check-report.js"
import { worstFirst } from "../worst-first.js"
import { confirmationOf } from "./confirmation.js"
import type { EntryRow, FindingRow, PageData, Shade } from "./page-data.js"

const shadeOf = (state: State | undefined, deletion: Entry | undefined): Shade => {
  if (state && isProven(state)) return "proven"
  if (deletion || state === "claimed" || state === "idle" || state === "stalled") return "offered"
  if (state === undefined) return "free"
  return state === "keep" ? "kept" : "waiting"
}

const findingRows = (findings: ReadonlyArray<Finding>): Array<FindingRow> =>
  worstFirst(findings, "info")
    // The map already says what is merely kept.
    .filter(({ state, fix }) => state !== "keep" || fix !== undefined)
    .map(({ check, severity, path, line, target, message, fix, referenced_by }) => ({
      check,
      severity,
      path,
      line,
      target,
      message: referenced_by ? `${message}; held by ${listed(referenced_by)}` : message,
      fix,
    }))

const entryRows = (entries: ReadonlyArray<Entry>): Array<EntryRow> => {
  const paths = new Set(entries.map(({ path }) => path))
  return entries.map((entry) => ({
    path: entry.path,
    op: entry.op,
    reason: entry.reason,
    title: entry.title,
    evidence: entry.evidence?.map(({ text, line }) => (line ? `${text} (line ${line})` : text)),
    rule: entry.lifecycle?.rule_ref,
    lines: isDeletion(entry) ? entry.lines : 0,
    referrers: entry.referenced_by,
    confirmation: entry.safety_tier === "auto" ? undefined : confirmationOf(entry.path, paths),
    asksBecause: reasonsToAsk(entry),
  }))
}

const provenanceOf = ({ generated_at, head, scope, category, since, baseline }: CheckReport): string =>
  [
    `Checked ${generated_at.slice(0, 10)}${head ? ` at ${head.slice(0, 7)}` : ""}`,
    scope !== null && `scope ${scope}`,
    category !== null && `only ${category} entries`,
    since && `only what has broken since ${since.ref} (run a full check to apply entries)`,
    baseline && `${counted(baseline.accepted, "finding")} left out by the baseline`,
  ]
    .filter(Boolean)
    .join(", ")

/** The part of a report that the page shows. */
export const projected = (report: CheckReport, repository: string, linesIn: (path: string) => number): PageData => {
  const deletions = new Map(report.entries.filter(isDeletion).map((entry) => [entry.path, entry]))
  return {
    repository,
    provenance: provenanceOf(report),
    tiles: report.shortlist.map(({ path, signals }) => {
      const state = signals.find((signal) => signal.state)?.state
      const deletion = deletions.get(path)
      return { path, lines: deletion?.lines ?? linesIn(path), shade: shadeOf(state, deletion), state }
    }),
    findings: findingRows(findingsOf(report)),
    entries: entryRows(report.entries),
    stored: report.since === undefined,
    warnings: report.warnings,
  }
}
