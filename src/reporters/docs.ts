/** The text of the `docs` commands. */
import { counted, printable, shellQuoted } from "../../base/wording.js"
import { DUE_AT, type Due } from "../docs/ledger.js"
import type { Linted } from "../docs/lint/lint.js"
import type { Reorganised } from "../docs/reorg/apply.js"
import type { Discovery } from "../docs/reorg/discover.js"
import type { TableRow } from "../docs/reorg/rows.js"
import type { SearchResult } from "../docs/search.js"
import type { Measured } from "../docs/split/measure.js"
import type { Validation } from "../docs/split/verdict.js"
import { findingRows } from "./findings.js"
import { capped, columns, painted, section, type View } from "./layout.js"
import { outcomeReport } from "./outcome.js"

/** Never capped: a person approves every row. */
export const approvalTable = (view: View, table: ReadonlyArray<TableRow>): string =>
  columns(
    view,
    [
      ["file", "lines", "→ destination", "why"],
      ...table.map(({ file, lines, oversized, destination, why }) => [
        file,
        `${lines}${oversized ? " (oversized)" : ""}`,
        destination,
        why,
      ]),
    ],
    [undefined, undefined, "cyan", "dim"],
  ).join("\n")

export const discoveryText = (view: View, { plan, table, waiting }: Discovery): string => {
  if (table.length === 0) return "Every document is already in its place."
  const next =
    waiting > 0
      ? `${counted(waiting, "row awaits", "rows await")} your word. Correct any bucket in ${printable(plan)}, then: dochygiene docs apply-reorg --approve`
      : "Next: dochygiene docs apply-reorg"
  return `${approvalTable(view, table)}\n\nNothing has moved. ${next}`
}

export const reorganisedText = (view: View, result: Reorganised): string => {
  const rows = result.oversized.map(({ path, lines }) => [
    `dochygiene docs split ${shellQuoted(path)}`,
    `(${counted(lines, "line")})`,
  ])
  const oversized = capped(view, rows, 15, (shown) => columns(view, shown, [undefined, "dim"]))
  return [
    ...(rows.length > 0
      ? section(view, `Oversized (${rows.length}), to split one at a time`, oversized)
      : ["No document is oversized.", ""]),
    outcomeReport(result, "text", view),
    ...(result.run ? ["Once it is committed: dochygiene docs ledger"] : []),
  ].join("\n")
}

/** Other tools look for the words "NOT due" and "REORG IS DUE". */
export const verdictOf = ({ due, since, changes }: Due): string => {
  if (since === null) return "NOT due: there is no ledger yet. Start one with: dochygiene docs ledger"
  const drift = `${counted(changes.length, "document")} changed since ${since.slice(0, 7)}`
  return due ? `REORG IS DUE: ${drift}. Next: dochygiene docs reorg` : `NOT due: ${drift}; it takes ${DUE_AT}.`
}

export const dueText = (view: View, result: Due): string => {
  const rows = result.changes.map(({ kind, path, from, percent }) => [
    kind,
    from ? `${from} → ${path}` : path,
    percent ? `${percent}%` : "",
  ])
  return [
    ...capped(view, rows, 20, (shown) => columns(view, shown, ["yellow", "cyan", "dim"])),
    verdictOf(result),
  ].join("\n")
}

export const searchText = (view: View, results: ReadonlyArray<SearchResult>): string =>
  results
    .flatMap(({ path, start, end, heading, score, archived, snippet }) => [
      `${painted(view, "cyan", printable(`${path}:${start}-${end}`))}  ${painted(view, "bold", printable(heading))}  ${painted(view, "dim", `${score.toFixed(2)}${archived ? ", archived" : ""}`)}`,
      `  ${printable(snippet)}`,
    ])
    .join("\n") || "No section matches."

export const shapeText = (view: View, { file, totalLines, totalSections, groups, themes, cost }: Measured): string => {
  const size = `${printable(file)}: ${counted(totalLines, "line")}, ${counted(totalSections, "section")}.`
  if (totalSections === 0) return `${size} It has no heading to split at.`
  const shapes = groups.map(({ key, sections, lines, pct }) => [
    key === "other" ? key : `${key.replaceAll("#", "N")} …`,
    counted(sections, "section"),
    counted(lines, "line"),
    `${pct}%`,
  ])
  const named = (core: boolean): Array<string> =>
    columns(
      view,
      themes.filter((theme) => (theme.core === true) === core).map(({ name, gloss = "" }) => [name, gloss]),
      ["cyan", "dim"],
    )
  return [
    size,
    `Written by a mid-tier model, ${counted(themes.length, "page")} would cost about $${cost.toFixed(2)}. --verbatim needs no model.`,
    "",
    ...section(view, "Shape of its headings", columns(view, shapes)),
    ...section(view, "This document is mainly", named(true)),
    ...section(view, "Other themes, a page each", named(false)),
  ].join("\n")
}

export const nextForSplit = ({ file, approved, proposal, totalSections }: Measured): string => {
  const apply = printable(`dochygiene docs split-apply ${shellQuoted(file)}`)
  if (totalSections === 0) return ""
  return approved
    ? `The themes are confirmed, and nothing has moved. Next: ${apply} (--verbatim or --model SPEC)`
    : `Is this split right? Correct it in ${printable(proposal)}, or with --core and --theme.\nTo confirm it: ${apply} --approve (--verbatim or --model SPEC)`
}

export const validationText = (view: View, result: Validation): string => {
  const { problems, citations, links, verdict } = result
  const listing = (rows: ReadonlyArray<ReadonlyArray<string>>): Array<string> =>
    capped(view, rows, 10, (shown) => columns(view, shown))
  const skipped = [
    result.sections === 0 && "keys (no labels)",
    !links.checked && "links (no index)",
    !citations.checked && "citations (no written page)",
  ].filter(Boolean)
  return [
    ...section(view, `Failures (${problems.length})`, listing(problems.map((problem) => [problem]))),
    ...section(
      view,
      `Sections that no page cites (${citations.uncited.length})`,
      listing(citations.uncited.map(({ page, h2 }) => [page, h2])),
    ),
    ...(skipped.length > 0 ? [`Not checked: ${skipped.join(", ")}.`] : []),
    result.sections > 0
      ? `${verdict}. The labels cover ${result.linesCovered} of ${counted(result.linesTotal, "line")}.`
      : `${verdict}.`,
  ].join("\n")
}

const LINT_TITLES = {
  supersession: "Headings that overrule something",
  uncited: "Ids that nothing names",
  redundant: "Sections that share sentences",
}

export const lintText = (view: View, { findings, supersessionInBody }: Linted): string =>
  [
    ...Object.entries(LINT_TITLES).flatMap(([id, title]) => {
      const own = findings.filter(({ check }) => check === id)
      return section(view, `${title} (${own.length})`, findingRows(view, own))
    }),
    `${counted(findings.length, "proposal")} from lint; ${counted(supersessionInBody, "more section has", "more sections have")} a superseding word in the body.`,
  ].join("\n")
