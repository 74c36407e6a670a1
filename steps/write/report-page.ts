import { groupBy } from "effect/Array"
import { counted, listed, printable } from "../../base/wording.js"
import { type Entry, findingsOf, type Report } from "../finalize/report.js"
import type { Finding } from "../scan/finding.js"
import { isAboutLifetime } from "../scan/finding.js"

/** GitHub stops rendering a long file, and report.json has every row. */
const MAX_ROWS = 300

/** Users' text as plain text in Markdown. */
export const escapeMarkdown = (text: string): string => printable(text).replace(/[\\`*_[\]<>|&~$!#@]/g, "\\$&")

/** Users' text as a code span, which a table cell can hold. */
export const codeSpan = (text: string): string => {
  const fence = "`".repeat(1 + Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length)))
  const pad = fence.length > 1 ? " " : ""
  return `${fence}${pad}${printable(text).replaceAll("|", "\\|")}${pad}${fence}`
}

const table = (head: ReadonlyArray<string>, rows: ReadonlyArray<ReadonlyArray<string>>): string =>
  [head, head.map(() => "---"), ...rows.slice(0, MAX_ROWS)].map((cells) => `| ${cells.join(" | ")} |`).join("\n") +
  (rows.length > MAX_ROWS ? `\n\n${rows.length - MAX_ROWS} more are in report.json.` : "")

const section = (title: string, blocks: ReadonlyArray<string>): Array<string> => [
  `## ${title}`,
  ...(blocks.length > 0 ? blocks : ["None."]),
]

export const linesOf = (entries: ReadonlyArray<Entry>): number => entries.reduce((sum, { lines }) => sum + lines, 0)

/** Entries by their rule or, with none, by what they do. The largest gain comes first, among groups and in each. */
export const groupedByRule = (entries: ReadonlyArray<Entry>): Array<readonly [string, ReadonlyArray<Entry>]> => {
  const titleOf = ({ op_type, lifecycle }: Entry): string =>
    op_type === "edit" ? "link repairs" : op_type === "rewrite" ? "rewrites" : (lifecycle?.rule_ref ?? "finished work")
  return Object.entries(
    groupBy(
      entries.toSorted((a, b) => b.lines - a.lines),
      titleOf,
    ),
  ).sort(([, a], [, b]) => linesOf(b) - linesOf(a))
}

const entryRow = (entry: Entry): Array<string> => [
  [codeSpan(entry.path), escapeMarkdown(entry.title ?? "")].join(" ").trim(),
  escapeMarkdown(entry.op),
  escapeMarkdown(entry.evidence?.map(({ text }) => text).join("; ") ?? entry.reason),
  listed(entry.referenced_by.map(codeSpan)),
  entry.safety_tier,
]

const findingRow = ({ path, line, severity, target, message, fix, referenced_by }: Finding): Array<string> => [
  codeSpan(line ? `${path}:${line}` : path),
  severity,
  target ? codeSpan(target) : "",
  escapeMarkdown([message, fix, referenced_by && `held by ${listed(referenced_by)}`].filter(Boolean).join("; ")),
]

/** The text of report.md. */
export const reportPage = (report: Report): string => {
  const findings = findingsOf(report).filter(
    (finding) => !isAboutLifetime(finding) || finding.fix || finding.referenced_by,
  )
  const blocks = [
    "# dochygiene report",
    [
      `- Generated: ${report.generated_at}, at ${report.head?.slice(0, 12) ?? "no commit"}`,
      `- Scope: ${report.scope === null ? "the whole repository" : codeSpan(report.scope).replaceAll("\\|", "|")}`,
      `- Category: ${report.category ?? "all"}`,
      `- ${counted(report.files_scanned.length, "file")} scanned, ${counted(report.entries.length, "entry", "entries")}`,
    ].join("\n"),
    ...(report.warnings.length > 0
      ? section("Warnings", [report.warnings.map((text) => `- ${escapeMarkdown(text)}`).join("\n")])
      : []),
    ...section(
      "Entries",
      groupedByRule(report.entries).flatMap(([title, entries]) => [
        `### ${codeSpan(title)} (${entries.length})`,
        table(["Path", "What will happen", "Why", "Referred to by", "Tier"], entries.map(entryRow)),
      ]),
    ),
    ...section(
      "Findings",
      report.coverage.flatMap(({ check }) => {
        const rows = findings.filter((finding) => finding.check === check).map(findingRow)
        return rows.length > 0
          ? [`### ${check} (${rows.length})`, table(["Place", "Severity", "Reference", "What"], rows)]
          : []
      }),
    ),
    ...section(
      "Promotion candidates",
      Object.entries(groupBy(report.promotion_candidates, ({ convention }) => convention)).map(
        ([convention, candidates]) =>
          `**${convention}**: ${candidates[0].pitch} For ${listed(
            candidates.map(({ path }) => codeSpan(path)),
            5,
          )}.`,
      ),
    ),
    ...section("Coverage", [
      table(
        ["Check", "Status", "Detail"],
        report.coverage.map(({ check, status, detail }) => [check, status, escapeMarkdown(detail)]),
      ),
    ]),
  ]
  return `${blocks.join("\n\n")}\n`
}
