import { grouped } from "../../base/grouped.js"
import { counted, printable } from "../../base/wording.js"
import { Severity } from "../../steps/load/settings.js"
import { type MemoryFinding, needsAttention } from "../memory/audit.js"
import type { MemoryReport } from "../memory/memory.js"
import { placeOf } from "./findings.js"
import { capped, columns, painted, section, type View } from "./layout.js"
import { asTsv } from "./tsv.js"

const GROUPS_SHOWN = 8
const SHOWN_IN_GROUP = 3

const bySeverity = (a: MemoryFinding, b: MemoryFinding): number =>
  Severity.literals.indexOf(a.severity) - Severity.literals.indexOf(b.severity)

const inClass = ({ findings }: MemoryReport, code: string): Array<MemoryFinding> =>
  findings.filter((finding) => finding.class === code).sort(bySeverity)

const byCause = (findings: ReadonlyArray<MemoryFinding>): Array<Array<MemoryFinding>> => [
  ...grouped(findings, (finding) => (needsAttention(finding) ? (finding.cause ?? finding) : finding)).values(),
]

const findingLines = (view: View, finding: MemoryFinding, indent: number): Array<string> => {
  const { heading, target, verdict, severity, message, quotes = [], reason } = finding
  // A duplicate's quotes are whole entries.
  const quoted = finding.class === "KN-22" ? quotes.map(({ path, line, text }) => `${path}:${line} > ${text}`) : []
  const row = [placeOf(finding), heading ?? target ?? "", `${severity}, ${verdict}`]
  return [
    ...columns(view, [row], ["cyan", undefined, "dim"], indent),
    ...[message, ...quoted, ...(reason ? [`Second reader: ${reason}`] : [])].map(
      (line) => " ".repeat(indent + 2) + printable(line),
    ),
  ]
}

const groupLines = (view: View, group: ReadonlyArray<MemoryFinding>): Array<string> => {
  const fixes = new Set(group.filter(needsAttention).flatMap(({ fix }) => fix ?? []))
  const indent = group.length > 1 ? 4 : 2
  const draw = (shown: typeof group): Array<string> => shown.flatMap((finding) => findingLines(view, finding, indent))
  return [
    ...(group.length > 1 ? [`  ${group.length} with one cause: ${printable(group[0]?.cause ?? "")}`] : []),
    ...capped(view, group, SHOWN_IN_GROUP, draw, indent),
    ...[...fixes].map((fix) => painted(view, "green", `    Fix: ${printable(fix)}`)),
  ]
}

/** What was looked at, which every run shows. */
export const memoryLedger = ({ sinks, coverage }: MemoryReport, view: View): Array<string> => [
  ...section(
    view,
    "Sinks",
    columns(
      view,
      sinks.map(({ path, status, detail }) => [path, status, detail]),
      ["cyan", undefined, "dim"],
    ),
  ),
  ...section(
    view,
    "Coverage",
    columns(
      view,
      coverage.map((row, at) => [`${at + 1}`, row.class, row.check, row.status, row.detail]),
      ["dim", undefined, undefined, undefined, "dim"],
    ),
  ),
]

const closingLine = ({ findings, sinks, coverage }: MemoryReport): string => {
  const read = sinks.filter(({ status }) => status === "checked")
  if (sinks.length === 0) return 'No memory files found. Name yours under "sinks" in .dochygiene.json.'
  const open = findings.filter(needsAttention)
  const blocked = coverage.filter(({ status }) => status === "blocked").length
  const entries = counted(
    read.reduce((sum, sink) => sum + sink.entries, 0),
    "entry",
    "entries",
  )
  return [
    `${open.length > 0 ? counted(open.length, "finding") : "Nothing found"} in ${entries} of ${counted(read.length, "sink")}.`,
    read.length < sinks.length ? `${counted(sinks.length - read.length, "sink")} not read.` : "",
    blocked > 0 ? `${counted(blocked, "class", "classes")} could not be finished.` : "",
    open.length > 0 && !findings.some(({ reason }) => reason) ? "None is confirmed: --model adds a second reader." : "",
  ]
    .filter(Boolean)
    .join(" ")
}

export const memoryText = (report: MemoryReport, view: View): string =>
  [
    ...report.coverage.flatMap(({ class: code, check }) => {
      // The coverage block has the counts.
      const findings = inClass(report, code).filter(({ verdict }) => verdict !== "info")
      const lines = capped(view, byCause(findings), GROUPS_SHOWN, (groups) =>
        groups.flatMap((group) => groupLines(view, group)),
      )
      return section(view, `${code} ${check} (${findings.length})`, lines)
    }),
    ...memoryLedger(report, view),
    closingLine(report),
  ].join("\n")

export const memoryTsv = (report: MemoryReport): string =>
  asTsv([
    ["section", "class", "severity", "site", "subject", "finding", "verdict", "note"],
    ...report.coverage.flatMap(({ class: code }, at) =>
      inClass(report, code).map((finding) => [
        at + 1,
        code,
        finding.severity,
        placeOf(finding),
        finding.heading ?? finding.target ?? "",
        finding.message,
        finding.verdict,
        [finding.reason, finding.fix].filter(Boolean).join(" Fix: "),
      ]),
    ),
  ])
