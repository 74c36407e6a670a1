import { directivesIn } from "../directives.js"
import { citationsIn } from "./citations.js"
import { dateIn, startsWithDate } from "./dates.js"
import type { Section } from "./entry.js"
import { fieldsIn } from "./fields.js"
import type { Format } from "./format.js"
import type { Line } from "./lines.js"
import type { Template } from "./templates.js"

export interface Division {
  readonly sections: ReadonlyArray<Section>
  /** A line that looks like part of an entry, and belongs to none. */
  readonly stray: Line | undefined
}

const ITEM = /^(?:[-*+]|\d+[.)])\s+(\S.*)/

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

const titlesAt = (lines: ReadonlyArray<Line>, depth: number): Array<string> =>
  lines.flatMap(({ heading }) => (heading?.depth === depth ? [heading.text] : []))

/**
 * Headings only group entries when those beneath them hold most of the text, and differ from one another, which the
 * parts of entries ("Problem", "Fix") do not. A heading with both a date and words is always an entry.
 */
const areGroups = (lines: ReadonlyArray<Line>, depth: number): boolean => {
  const [own, deeper] = [titlesAt(lines, depth), titlesAt(lines, depth + 1)]
  const textAt = (level: number): number =>
    underHeadings(lines, depth + 1)
      .flatMap((block) => (block.depth === level ? block.body : []))
      .filter(({ text }) => text.trim() !== "").length
  const dated = own.filter((title) => /\p{L}/u.test(title.replace(dateIn(title)?.written ?? title, "")))
  return (
    dated.length <= own.length / 2 && new Set(deeper).size > deeper.length / 2 && textAt(depth + 1) >= 2 * textAt(depth)
  )
}

const likeliestDepth = (lines: ReadonlyArray<Line>): number | undefined =>
  [2, 3, 4].find((depth) => titlesAt(lines, depth).length > 0 && (depth > 2 || !areGroups(lines, depth)))

const looksLikeEntry = (line: Line): boolean =>
  startsWithDate(line.text) || ["status", "source", "where"].some((label) => fieldsIn([line]).has(label))

/** In a sink with neither a format nor an entry, such a line is a lesson in a shape that we do not read. */
const looksLikeLesson = (line: Line): boolean =>
  ITEM.test(line.text) ||
  directivesIn(line.text).length > 0 ||
  citationsIn(line).some((cited) => cited.line !== undefined)

/** So is a table's row that has a date. */
const datedRow = (lines: ReadonlyArray<Line>): Line | undefined =>
  lines.find(({ row }) => row?.cells.some(startsWithDate))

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
  // Under its title, a document may give its own date, status or source.
  const outside = blocks.filter((block) => !entries.has(block) && (entries.size === 0 || block.depth > 1))
  const loose = outside.flatMap(({ body }) => body)
  return {
    sections: [...entries].map(({ line, heading, body }) => ({ line, heading, body })),
    stray:
      loose.find(looksLikeEntry) ??
      (entries.size === 0 && !format ? (loose.find(looksLikeLesson) ?? datedRow(loose)) : undefined),
  }
}
