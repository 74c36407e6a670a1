import { aboutTokens, amountOf } from "../../../base/amounts.js"
import { clipped, wrapped } from "../../../base/cells.js"
import { nameOf } from "../../../base/paths.js"
import { counted, listed, printable } from "../../../base/wording.js"
import type { Line, Look } from "../../../services/prompt/screen.js"
import { isDeletion } from "../../../steps/classify/proposal.js"
import { cautionsOf, reasonsOf } from "./grounds.js"
import { type Item, START_LINES } from "./item.js"
import type { Checklist, Group, Row } from "./state.js"

const paragraph = (text: string, width: number, look?: Look, lead = ""): Array<Line> =>
  wrapped(printable(text), width - lead.length).map((line, at) => [
    [at === 0 ? lead : " ".repeat(lead.length), "dim"],
    [line, look],
  ])

const fateOf = (item: Item, { marks, archive }: Checklist): string => {
  const mark = marks.get(item.path)
  if (mark === "kept") return "Kept for good: a rule will stop it being offered again."
  const deed = archive && isDeletion(item) ? item.op.replace(/delete(?= the [^,]*$)/, "archive") : item.op
  return `${mark ? "Ticked" : "If ticked"}: ${deed.replace(/directory(?= \([^()]*\)$)/, "folder")}.`
}

/** Blank lines are left out, and the numbers, which the evidence cites, show where. */
const startOf = (item: Item, width: number, room: number): Array<Line> => {
  const lines: Array<Line> = []
  for (const [at, text] of item.start().entries()) {
    if (lines.length >= room) break
    const number = item.folder ? "  " : `${String(at + 1).padStart(3)} `
    if (text.trim() !== "") lines.push(...paragraph(text.trimEnd().replaceAll("\t", "  "), width, undefined, number))
  }
  return item.start().length < START_LINES ? lines : [...lines, [["  …", "dim"]]]
}

const ofItem = (item: Item, list: Checklist, width: number, room: number): Array<Line> => {
  const { path, title, lines, bytes, referenced_by } = item
  const size = isDeletion(item) ? ` ${counted(lines, "line")}${bytes ? `, ${aboutTokens(bytes)}` : ""}.` : ""
  const cautions = [
    ...cautionsOf(item),
    referenced_by.length > 0 && `Named in ${listed(referenced_by, room === Infinity ? 50 : 2)}.`,
  ].filter((text) => text !== false)
  const reasons = reasonsOf(item).map((text) => paragraph(text, width, undefined, "- "))
  const head = [
    ...paragraph(item.folder ? `${path}/` : path, width, "cyan"),
    ...(title && title !== nameOf(path) ? paragraph(title, width, "bold") : []),
    ...cautions.flatMap((text) => paragraph(text, width, "yellow")),
  ]
  const fate = paragraph(fateOf(item, list) + size, width, "dim")
  // In a small pane the weakest evidence gives way to the start of the document.
  while (reasons.length > 1 && head.length + fate.length + reasons.flat().length > room - 3) reasons.pop()
  return [...head, ...reasons.flat(), ...fate, ...startOf(item, width, room)]
}

const ofGroup = ({ title, items }: Group, width: number, room: number): Array<Line> => {
  const head = [...paragraph(title, width, "cyan"), ...paragraph(amountOf(items), width, "dim")]
  const shown = items.length > room - head.length ? items.slice(0, Math.max(0, room - head.length - 1)) : items
  return [
    ...head,
    ...shown.map((item): Line => [[clipped(printable(`  ${item.title ?? item.path}`), width)]]),
    ...(shown.length < items.length ? paragraph(`  … and ${items.length - shown.length} more`, width, "dim") : []),
  ]
}

/** What there is to know of a row. It stops soon after `room` lines. */
export const detailsOf = ({ group, item }: Row, list: Checklist, width: number, room: number): Array<Line> =>
  item ? ofItem(item, list, width, room) : ofGroup(group, width, room)
