import { printable } from "../../base/wording.js"
import type { Finding } from "../../steps/scan/finding.js"
import { capped, columns, cutToFit, type View } from "./layout.js"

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

/** In a log or a pipe they are whole, since that is where a place is copied from. */
export const everyFindingRow = (view: View, findings: ReadonlyArray<Finding>): Array<string> =>
  columns(
    view,
    cutToFit(
      { ...view, verbose: view.verbose || !view.width },
      findings.map((finding) => [
        placeOf(finding),
        subjectOf(finding),
        finding.fix && !NEED_MESSAGE.includes(finding.check)
          ? finding.fix
          : [finding.message.replace(/^(no such heading) in .*/, "$1"), finding.fix].filter(Boolean).join("; "),
      ]),
      [0.42, 0.22],
    ),
    ["cyan", undefined, "dim"],
  )

export const findingRows = (view: View, findings: ReadonlyArray<Finding>): Array<string> =>
  capped(view, findings, SHOWN, (shown) => everyFindingRow(view, shown))
