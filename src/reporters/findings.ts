import { widthOf, wrapped } from "../../base/cells.js"
import { printable } from "../../base/wording.js"
import type { Finding } from "../../steps/scan/finding.js"
import { capped, columns, painted, type View } from "./layout.js"

const SHOWN = 8

/** The advice of these checks does not say what is wrong. */
const NEED_MESSAGE = ["broken-anchor", "version-skew", "dead-glob", "drifted-copy", "context-size"]

export const placeOf = ({ path, line }: Finding): string => (line ? `${path}:${line}` : path)

/** A duplicate's message already names its target. */
const subjectOf = ({ check, target = "" }: Finding): string => (check === "duplicate" ? "" : target)

/** A finding in one line, for a host that shows it by itself. */
export const sentenceOf = (finding: Finding): string => {
  const { check, message, fix } = finding
  // In the text report, a title above the row says what is wrong with such a heading.
  const subject =
    check === "supersession"
      ? "A heading says that something was overruled"
      : message.startsWith(`${subjectOf(finding)} `)
        ? ""
        : subjectOf(finding)
  return printable(`${subject ? `${subject}: ` : ""}${message}${fix ? `; ${fix}` : ""}`)
}

/** Leaves out the findings that only say that a rule governs a document. */
export const asksForAction = ({ state, severity, fix }: Finding): boolean =>
  state === undefined || severity !== "info" || fix !== undefined

const cellsOf = (finding: Finding): Array<string> => [
  placeOf(finding),
  subjectOf(finding),
  finding.fix && !NEED_MESSAGE.includes(finding.check)
    ? finding.fix
    : [finding.message.replace(/^(no such heading) in .*/, "$1"), finding.fix].filter(Boolean).join("; "),
]

const SHARES = [0.3, 0.2]
const STYLES = ["cyan", undefined, "dim"] as const

/** Nothing is cut, since a place gets copied or clicked. What does not fit goes on the next line. */
export const everyFindingRow = (view: View, findings: ReadonlyArray<Finding>): Array<string> => {
  const { width = Number.POSITIVE_INFINITY } = view
  const fit = (rows: ReadonlyArray<ReadonlyArray<string>>): boolean =>
    view.verbose || columns({ ...view, colour: false }, rows).every((line) => widthOf(line) <= width)
  const rows = findings.map(cellsOf)
  if (fit(rows)) return columns(view, rows, STYLES)
  return rows.flatMap((row) => {
    const inLine = row.map((cell, at) => cell.padEnd(width * (SHARES[at] ?? 0)))
    const oneLine = [inLine, row].find((cells) => fit([cells]))
    if (oneLine) return columns(view, [oneLine], STYLES)
    const inHead = fit([row.slice(0, 2)]) ? 2 : 1
    const rest = printable(row.slice(inHead).filter(Boolean).join(": "))
    return [
      ...columns(view, [row.slice(0, inHead)], STYLES),
      ...wrapped(rest, width - 4).map((line) => `    ${painted(view, "dim", line)}`),
    ]
  })
}

export const findingRows = (view: View, findings: ReadonlyArray<Finding>): Array<string> =>
  capped(view, findings, SHOWN, (shown) => everyFindingRow(view, shown))
