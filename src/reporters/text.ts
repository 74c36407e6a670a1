import { groupBy } from "effect/Array"
import { foldersOf } from "../../base/paths.js"
import { counted, listed, printable } from "../../base/wording.js"
import { isDeletion } from "../../steps/classify/proposal.js"
import { type Entry, findingsOf } from "../../steps/finalize/report.js"
import type { Finding } from "../../steps/scan/finding.js"
import { isAboutLifetime } from "../../steps/scan/finding.js"
import { groupedByRule, linesOf } from "../../steps/write/report-page.js"
import type { CheckReport } from "../known/check-report.js"
import { baselineLines } from "./baseline.js"
import { findingRows, foldedRows } from "./findings.js"
import { capped, columns, painted, section, type View } from "./layout.js"

const RULES_SHOWN = 6
const ENTRIES_SHOWN = 2

const tally = (words: ReadonlyArray<string>): string =>
  Object.entries(groupBy(words, (word) => word))
    .map(([word, all]) => `${all.length} ${word}`)
    .join(", ")

const deletionRows = (view: View, deletions: ReadonlyArray<Entry>, findings: ReadonlyArray<Finding>): Array<string> => {
  const offered = new Set(deletions.map(({ path }) => path))
  // Plans mostly refer to one another. What matters on this screen is a referrer that is not offered itself.
  const holders = (entry: Entry): Array<string> =>
    entry.referenced_by.filter((file) => ![file, ...foldersOf(file)].some((path) => offered.has(path)))
  const drawGroup = ([rule, entries]: readonly [string, ReadonlyArray<Entry>]): Array<string> => {
    const retained = findings.filter(({ rule_ref, state }) => rule_ref === rule && state === "retained").length
    const referenced = entries.filter((entry) => holders(entry).length > 0).length
    const summary = [
      tally(entries.map(({ lifecycle }) => lifecycle?.state ?? "judged")),
      retained > 0 && `${retained} newest kept`,
      referenced > 0 && `${referenced} still referenced`,
    ]
    const tiers = tally(entries.map(({ safety_tier }) => safety_tier)).replace(/^\d+ (\w+)$/, "$1")
    const row = (entry: Entry): Array<string> => [
      entry.path,
      entry.title ?? "",
      counted(entry.lines, "line"),
      entry.reason + (holders(entry).length > 0 ? `; named by ${listed(holders(entry), 1)}` : ""),
    ]
    return [
      ...columns(
        view,
        [
          [
            rule.replace(/^(global|project):/, ""),
            summary.filter(Boolean).join(", "),
            counted(linesOf(entries), "line"),
            tiers,
          ],
        ],
        ["bold", undefined, "dim", "yellow"],
      ),
      ...capped(
        view,
        entries,
        ENTRIES_SHOWN,
        (shown) => columns(view, shown.map(row), ["cyan", undefined, "dim", "dim"], 4),
        4,
      ),
    ]
  }
  const groups = groupedByRule(deletions)
  const shown = view.verbose ? groups : groups.slice(0, RULES_SHOWN)
  const rest = groups.slice(shown.length)
  const more = `  … and ${counted(rest.flatMap(([, entries]) => entries).length, "unit")} under ${counted(rest.length, "other rule")}`
  return [...shown.flatMap(drawGroup), ...(rest.length > 0 ? [painted(view, "dim", more)] : [])]
}

const adviceRows = (view: View, advised: ReadonlyArray<Finding>): Array<string> =>
  Object.entries(groupBy(advised, ({ fix = "" }) => fix)).flatMap(([fix, findings]) => [
    `  ${printable(fix)} (${findings.length})`,
    ...capped(
      view,
      findings,
      ENTRIES_SHOWN,
      (shown) =>
        columns(
          view,
          shown.map(({ path }) => [path]),
          ["cyan"],
          4,
        ),
      4,
    ),
  ])

const nextStep = (report: CheckReport, problems: number): string => {
  if (report.since && problems === 0) return `Nothing has broken since ${printable(report.since.ref)}.`
  if (report.since?.staged) return "Next: mend the references above, and stage them"
  if (report.since && report.entries.length > 0)
    return "Next: mend these, or let dochygiene sweep --category stale repair the fixable ones"
  if (problems === 0 && report.entries.length > 0 && report.entries.every(({ op_type }) => op_type === "edit"))
    return `Next: dochygiene clean, which can repair links in ${counted(report.entries.length, "document")}`
  if (report.entries.some(({ safety_tier }) => safety_tier === "auto")) return "Next: dochygiene clean"
  if (report.entries.length > 0) return "Next: dochygiene clean, which asks before it applies any of these"
  return problems > 0 ? "Next: mend the references above" : "Nothing to clean up."
}

export const textReport = (report: CheckReport, view: View, seconds: number): string => {
  const findings = findingsOf(report)
  const references = findings.filter((finding) => !isAboutLifetime(finding))
  const [errors = [], warnings = [], notes = []] = ["error", "warning", "info"].map((severity) =>
    references.filter((finding) => finding.severity === severity),
  )
  const deletions = report.entries.filter(isDeletion)
  const held = findings.filter(({ check, referenced_by }) => check === "finished" && referenced_by)
  const rewrites = report.entries.filter(({ op_type }) => op_type === "rewrite")
  const fixable = new Set(report.entries.filter(({ op_type }) => op_type === "edit").map(({ path }) => path))
  // Folding suggests that a folder is somebody else's to fix, which what a change broke never is.
  const rowsOf = (some: ReadonlyArray<Finding>): Array<string> =>
    (report.since ? findingRows : foldedRows)(view, some, fixable)
  const onlyLinks = errors.every(({ check }) => check.startsWith("broken-"))
  const closing = [
    `${counted(report.files_scanned.length, "document")} in ${seconds.toFixed(1)} s.`,
    !view.verbose && notes.length > 0 && `${counted(notes.length, "note")} hidden (--verbose).`,
    nextStep(report, errors.length + warnings.length),
  ]
  return [
    ...section(view, `${onlyLinks ? "Broken references" : "Errors"} (${errors.length})`, rowsOf(errors)),
    ...section(view, `Out of date (${warnings.length})`, rowsOf(warnings)),
    ...section(
      view,
      `Finished or expired (${counted(deletions.length, "unit")}, ${counted(linesOf(deletions), "line")})`,
      deletionRows(view, deletions, findings),
    ),
    ...section(
      view,
      `Finished, but still in use (${held.length})`,
      capped(view, held, RULES_SHOWN, (shown) =>
        columns(
          view,
          shown.map(({ path, referenced_by = [] }) => [path, `held by ${listed(referenced_by, 2)}`]),
          ["cyan", "dim"],
        ),
      ),
    ),
    ...section(
      view,
      `To rewrite (${rewrites.length})`,
      capped(view, rewrites, RULES_SHOWN, (shown) =>
        columns(
          view,
          shown.map(({ path, reason }) => [path, reason]),
          ["cyan", "dim"],
        ),
      ),
    ),
    ...section(
      view,
      "Kept, with advice",
      adviceRows(
        view,
        findings.filter(({ state, fix }) => state !== undefined && fix !== undefined),
      ),
    ),
    ...section(view, `Notes (${notes.length})`, view.verbose ? findingRows(view, notes) : []),
    ...baselineLines(view, { ...report, command: "check" }),
    closing.filter(Boolean).join(" "),
  ].join("\n")
}
