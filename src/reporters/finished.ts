import { aboutTokens, bytesOf } from "../../base/amounts.js"
import { grouped } from "../../base/grouped.js"
import { below, foldersOf, nameOf, parentOf } from "../../base/paths.js"
import { counted, listed, printable } from "../../base/wording.js"
import { isDeletion } from "../../steps/classify/proposal.js"
import type { Report } from "../../steps/finalize/report.js"
import { type Entry, findingsOf } from "../../steps/finalize/report.js"
import type { Finding } from "../../steps/scan/finding.js"
import type { View } from "./layout.js"
import { clausesWithin, columns, cutToFit, isNarrow, painted, section } from "./layout.js"

/** The part of the first screen that says what would go, and why. */

const MOST_FOLDERS = 6

/** In a narrower terminal, the reason needs the room of the size. */
const ROOMY = 160

const tokensOf = (entries: ReadonlyArray<Entry>): string => aboutTokens(bytesOf(entries))

/** The largest gain comes first. Many small folders are told as the folders above them. */
const byFolder = (entries: ReadonlyArray<Entry>, most: number): Array<readonly [string, Array<Entry>]> => {
  const largestFirst = entries.toSorted((a, b) => bytesOf([b]) - bytesOf([a]))
  const at = (depth?: number) => [...grouped(largestFirst, ({ path }) => parentOf(path).split("/", depth).join("/"))]
  const folders = [undefined, 3, 2].map(at).find(({ length }) => length <= most) ?? at(2)
  return folders.sort(([, a], [, b]) => bytesOf(b) - bytesOf(a))
}

const reasonOf = ({ reason, op, op_type, safety_tier, referenced_by }: Entry, offered: ReadonlySet<string>): string => {
  // Plans mostly refer to one another. What matters here is a referrer that is not offered itself.
  const holders = referenced_by.filter((file) => ![file, ...foldersOf(file)].some((each) => offered.has(each)))
  const notes = [
    safety_tier === "auto" && "goes without asking",
    op_type === "extract-then-delete" && `will ${op}`,
    reason,
    holders.length > 0 && `but listed in ${listed(holders, 1)}`,
  ]
  return notes.filter(Boolean).join("; ")
}

const rowsFor = (
  view: View,
  folder: string,
  shown: ReadonlyArray<Entry>,
  offered: ReadonlySet<string>,
): Array<string> => {
  const heads = shown.map(({ path, title = "", lines }) => [
    below(folder, path),
    title === nameOf(path) ? "" : title,
    view.verbose || (view.width ?? ROOMY) >= ROOMY ? counted(lines, "line") : "",
  ])
  const reasons = shown.map((entry) => reasonOf(entry, offered))
  const styles = ["cyan", undefined, "dim", "dim"] as const
  if (!isNarrow(view)) {
    const rows = heads.map((head, at) => [...head, reasons[at] ?? ""])
    // What an extraction will do is not cut short.
    const whole = { ...view, verbose: view.verbose || shown.some(({ op_type }) => op_type !== "delete") }
    return columns(view, cutToFit(whole, rows, [0.22, 0.2, 0.1], 4), styles, 4)
  }
  const named = heads.map((head) => head.slice(0, 2))
  return columns(view, cutToFit(view, named, [0.55], 4), styles, 4).flatMap((head, at) => [
    head,
    `      ${painted(view, "dim", clausesWithin(reasons[at] ?? "", (view.width ?? 0) - 6))}`,
  ])
}

const heldRows = (view: View, held: ReadonlyArray<Finding>, others: number, examples: number): Array<string> => {
  if (held.length === 0) return []
  const rows = held.map(({ path, referenced_by = [] }) => [
    path,
    `used by ${listed(referenced_by, view.verbose ? 5 : 1)}`,
  ])
  const lead = `  ${held.length}${others > 0 ? " more" : ""} ${held.length === 1 ? "stays, since it is" : "stay, since they are"} still in use`
  const shown = view.verbose ? rows : rows.slice(0, examples)
  return [
    shown.length === 0 ? `${lead} (--verbose)` : `${lead}${shown.length < rows.length ? ", such as" : ""}:`,
    ...columns(view, cutToFit(view, shown, [0.5], 4), ["cyan", "dim"], 4),
  ]
}

const titleFor = (report: Report, deletions: ReadonlyArray<Entry>): string => {
  if (deletions.length === 0) return "Finished"
  const scanned = new Set(report.files_scanned)
  const documents = deletions.filter(({ path }) => scanned.has(path)).length
  const amounts = [
    documents < deletions.length && counted(deletions.length - documents, "folder"),
    documents > 0 && `${counted(documents, "of", "of")} ${counted(scanned.size, "document")}`,
  ]
  const abandoned = deletions.some(({ lifecycle }) => lifecycle?.state === "stalled")
  return `Finished${abandoned ? " or abandoned" : ""} (${amounts.filter(Boolean).join(", and ")}, ${tokensOf(deletions)})`
}

/** It takes at most `room` lines, unless the view is verbose. */
export const finishedSection = (view: View, report: Report, room: number): Array<string> => {
  const deletions = report.entries.filter(isDeletion)
  const offered = new Set(deletions.map(({ path }) => path))
  const held = heldRows(
    view,
    findingsOf(report).filter(({ check, referenced_by }) => check === "finished" && referenced_by),
    deletions.length,
    deletions.length > 0 && room < 20 ? 0 : 2,
  )
  // The title, the line about other folders and the blank line take three.
  const height = isNarrow(view) ? 2 : 1
  const free = room - held.length - 3
  const most = view.verbose
    ? Number.POSITIVE_INFINITY
    : Math.max(1, Math.min(MOST_FOLDERS, Math.floor(free / (1 + 2 * height))))
  const folders = byFolder(deletions, most)
  const [shown, rest] = [folders.slice(0, most), folders.slice(most)]
  const linesWith = (each: number): number =>
    shown.reduce((sum, [, all]) => sum + 1 + height * Math.min(each, all.length), 0)
  const each = view.verbose ? deletions.length : ([8, 6, 5, 4, 3, 2].find((count) => linesWith(count) <= free) ?? 1)
  const others = rest.flatMap(([, entries]) => entries)
  const elsewhere = `  … and ${others.length} more in ${counted(rest.length, "other folder")}, ${tokensOf(others)}`
  return section(view, titleFor(report, deletions), [
    ...shown.flatMap(([folder, entries]) => {
      const count = entries.length > each ? `${entries.length}, ${tokensOf(entries)}; the largest` : `${entries.length}`
      return [
        `  ${painted(view, "bold", printable(`${folder || "."}/`))} (${count})`,
        ...rowsFor(view, folder, entries.slice(0, each), offered),
      ]
    }),
    ...(others.length > 0 ? [painted(view, "dim", elsewhere)] : []),
    ...held,
  ])
}
