import { dateIn, startsWithDate } from "./dates.js"
import type { Section } from "./entry.js"
import type { Format } from "./format.js"
import { fieldsIn, type Line } from "./lines.js"
import type { Template } from "./templates.js"

export interface Division {
  readonly sections: ReadonlyArray<Section>
  /** A line that looks like part of an entry, and belongs to none. */
  readonly stray: Line | undefined
}

const ITEM = /^(?:[-*+]|\d+[.)])\s+(\S.*)/

/** Entries have dates, or at least differ from one another, which their parts ("Problem", "Fix") do not. */
const likeliestDepth = (lines: ReadonlyArray<Line>): number | undefined =>
  [3, 2, 4]
    .map((depth) => {
      const titles = lines.flatMap(({ heading }) => (heading?.depth === depth ? [heading.text] : []))
      const distinct = new Set(titles).size
      const worded = titles.filter((title) => dateIn(title) && /\p{L}/u.test(title)).length
      return { depth, distinct, worded, repeats: distinct <= titles.length / 2 }
    })
    .filter(({ distinct }) => distinct > 0)
    .sort((a, b) => b.worded - a.worded || Number(a.repeats) - Number(b.repeats) || b.distinct - a.distinct)[0]?.depth

const listItems = (lines: ReadonlyArray<Line>): Array<Section> => {
  const items: Array<Section & { body: Array<Line> }> = []
  for (const line of lines) {
    const heading = ITEM.exec(line.text)?.[1]
    if (heading) items.push({ line: line.number, heading, body: [] })
    else if (/^\s/.test(line.text)) items.at(-1)?.body.push(line)
  }
  return items
}

const underHeadings = (lines: ReadonlyArray<Line>, entryDepth: number): Array<Section & { depth: number }> => {
  const blocks = [{ line: 0, heading: "", depth: 0, body: [] as Array<Line> }]
  let inEntry = false
  for (const line of lines) {
    const { heading } = line
    if (heading && (heading.depth <= entryDepth || !inEntry)) {
      blocks.push({ line: line.number, heading: heading.text, depth: heading.depth, body: [] })
      inEntry = heading.depth === entryDepth
    } else blocks.at(-1)?.body.push(line)
  }
  return blocks
}

const looksLikeEntry = (line: Line): boolean =>
  startsWithDate(line.text) || ["status", "source", "where"].some((label) => fieldsIn([line]).has(label))

/** Divides a sink into its entries. */
export const divide = (all: ReadonlyArray<Line>, template: Template, format: Format | undefined): Division => {
  const lines = all.filter(
    ({ fenced, number }) => !fenced && !(format && format.firstLine <= number && number <= format.lastLine),
  )
  const depth = format?.depth ?? template.depth ?? likeliestDepth(lines)
  if (depth === undefined) {
    const sections = listItems(lines)
    const prose = lines.find(({ text, heading }) => !heading && text.trim() !== "")
    return { sections, stray: sections.length === 0 && !format ? prose : undefined }
  }
  const blocks = underHeadings(lines, depth)
  const isEntry = ({ heading, body, depth: own }: (typeof blocks)[number]): boolean => {
    if (own !== depth) return own > 0 && startsWithDate(heading) && body.some(({ text }) => text.trim() !== "")
    if (!(format?.dated ?? template.depth === 2) || dateIn(heading)) return true
    const fields = fieldsIn(body)
    return format?.fields.some((label) => fields.has(label)) ?? false
  }
  const entries = new Set(blocks.filter(isEntry))
  return {
    sections: [...entries].map(({ line, heading, body }) => ({ line, heading, body })),
    stray: blocks.flatMap((block) => (entries.has(block) ? [] : block.body)).find(looksLikeEntry),
  }
}
