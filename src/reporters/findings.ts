import { escapeGlob } from "../../base/glob.js"
import { foldersOf, isInside } from "../../base/paths.js"
import { counted, printable, shellQuoted } from "../../base/wording.js"
import type { Finding } from "../../steps/scan/finding.js"
import { capped, columns, type View } from "./layout.js"

const SHOWN = 8
const CROWD = 20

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

/** The deepest folder that holds most of many findings. A project's own docs are never somebody else's to fix. */
const crowdedFolder = (findings: ReadonlyArray<Finding>): string | undefined => {
  const counts = new Map<string, number>()
  for (const folder of findings.flatMap(({ path }) => foldersOf(path)))
    counts.set(folder, (counts.get(folder) ?? 0) + 1)
  const [deepest] = [...counts]
    .filter(([, count]) => count >= CROWD && count > findings.length * 0.6)
    .map(([folder]) => folder)
    .sort((a, b) => b.length - a.length)
  return deepest === "docs" ? undefined : deepest
}

/** One row per finding. `fixable` holds the documents that `clean` can edit. */
export const findingRows = (
  view: View,
  findings: ReadonlyArray<Finding>,
  fixable: ReadonlySet<string> = new Set(),
): Array<string> =>
  capped(view, findings, SHOWN, (shown) =>
    columns(
      view,
      shown.map((finding) => [
        placeOf(finding),
        subjectOf(finding),
        finding.fix && finding.check !== "broken-anchor"
          ? finding.fix
          : [finding.message.replace(/^(no such heading) in .*/, "$1"), finding.fix].filter(Boolean).join("; "),
        finding.repair && fixable.has(finding.path) ? "fixable" : "",
      ]),
      ["cyan", undefined, "dim", "green"],
    ),
  )

/** The same, with a crowded folder folded into one line. */
export const foldedRows = (
  view: View,
  findings: ReadonlyArray<Finding>,
  fixable: ReadonlySet<string>,
): Array<string> => {
  const folder = view.verbose ? undefined : crowdedFolder(findings)
  if (folder === undefined) return findingRows(view, findings, fixable)
  const others = findings.filter(({ path }) => !isInside(path, folder))
  const remedy = `dochygiene ignore ${shellQuoted(`${escapeGlob(folder)}/`)}`
  return [
    ...findingRows(view, others.length > 0 ? others : findings.slice(0, 3), fixable),
    printable(
      `  ${folder}/ holds ${counted(findings.length - others.length, "finding")} (--verbose). If it is not yours to fix: ${remedy}`,
    ),
  ]
}
