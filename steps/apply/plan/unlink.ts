import type { Link, Markup } from "../../../services/markdown/facts.js"
import { splitWritten } from "../../scan/references/address.js"
import type { Permalink } from "./permalinks.js"
import type { Splice } from "./splice.js"

/** At the start of a line, these would turn a label into a heading, a list or a quotation. */
const BLOCK_MARK = /^(\d{0,9})(?:(?<=\d)[.)](?=\s)|(?<!\d)(?:#+(?=\s)|[-+*](?=\s)|>))/

/** Cuts and not one replacement, so that a link inside the label can still be repaired. */
const toLabel = (text: string, { whole, label }: Markup): Array<Splice> => {
  const startsLine = /(^|\n)[\s>*+-]*$/.test(text.slice(Math.max(0, whole.start - 80), whole.start))
  const digits = startsLine ? BLOCK_MARK.exec(text.slice(label.start, label.end))?.[1] : undefined
  return [
    { start: whole.start, end: label.start + (digits?.length ?? 0), text: digits === undefined ? "" : `${digits}\\` },
    { start: label.end, end: whole.end, text: "" },
  ]
}

/** With its line, if it has one to itself. */
const withoutDefinition = (text: string, { whole }: Link): Splice => {
  const lineStart = text.lastIndexOf("\n", whole.start) + 1
  const lineEnd = /^[ \t]*(\r?\n|$)/.exec(text.slice(whole.end, whole.end + 200))?.[0]
  const alone = lineEnd !== undefined && /^[ \t>]*$/.test(text.slice(lineStart, whole.start))
  return alone ? { start: lineStart, end: whole.end + lineEnd.length, text: "" } : { ...whole, text: "" }
}

/** What becomes of a link to something that is deleted: a permalink or, failing that, its plain text. */
export const unlinked = (text: string, link: Link, target: string, permalink: Permalink): Array<Splice> => {
  const shown = link.kind === "image" || link.kind === "src" || link.uses?.some(({ image }) => image) === true
  const address = link.kind === "wiki" || link.kind === "import" ? undefined : permalink(target, shown)
  if (address) return [{ start: link.start, end: link.end, text: address + splitWritten(link)[1] }]
  return link.kind === "definition"
    ? [withoutDefinition(text, link), ...(link.uses ?? []).flatMap((use) => toLabel(text, use))]
    : toLabel(text, link)
}
