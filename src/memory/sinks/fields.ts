import { startsWithDate } from "./dates.js"
import type { Line } from "./lines.js"
import { tablesIn } from "./lines.js"

export interface Field {
  readonly value: string
  readonly line: Line
}

type Labelled = readonly [label: string, field: Field]

/** A label, with or without a bullet, and with its colon inside or outside any bold. */
const FIELD = /^\s*(?:[-*+•]\s+|\d+[.)]\s+)?[*_]{0,2}([a-z][a-z /_-]{0,29}[a-z])[*_]{0,2} ?[:：](?!\/\/)[*_]{0,2}(.*)$/i

/** Inside a line or a table, any word could pass for a label. So only these count there. */
const USUAL = "status|sources?|where|evidence|date|first seen|seen|repeated|scope|severity|reason|superseded by"
const USUAL_CELL = new RegExp(`^[*_]*(${USUAL})[*_:]*$`, "i")

/** What parts two fields: a mark before a label, or the space before a bold one. Code is matched in order to pass over it. */
const DIVIDER = new RegExp(
  String.raw`(\x60[^\x60]*\x60)|[·•|] ?(?=[*_]{0,2}(?:${USUAL})[*_]{0,2}:)|(?<=[^\s*+-]) (?=\*\*(?:${USUAL})(?::\*\*|\*\*:))`,
  "gi",
)

/** Prose stays whole: a line is divided only if it starts with a field or a date. */
const partsOf = (text: string): Array<string> => {
  const inner = text.replace(/^\s*\|(.*)\|\s*$/, "$1")
  if (!FIELD.test(inner) && !startsWithDate(inner)) return [text]
  const parts = inner.replace(DIVIDER, (_divider, code?: string) => code ?? "\n").split("\n")
  return parts.length > 1 ? parts : [text]
}

/** A label alone takes the next line as its value. */
const inLine = (line: Line, next = ""): Array<Labelled> =>
  partsOf(line.text).flatMap((part, at, parts): Array<Labelled> => {
    const [, label, value = ""] = FIELD.exec(part) ?? []
    const below = at < parts.length - 1 || FIELD.test(next) ? "" : next.trim()
    return label === undefined ? [] : [[label.toLowerCase(), { value: value.trim() || below, line }]]
  })

const inCells = (line: Line, name = "", value = ""): Array<Labelled> => {
  const label = USUAL_CELL.exec(name)?.[1]
  return label === undefined ? [] : [[label.toLowerCase(), { value, line }]]
}

/** Labels down the first of two columns, or across the top of one row. Any other table is about something else. */
const inTable = ([header, ...body]: ReadonlyArray<Line>): Array<Labelled> => {
  if (!header?.row) return []
  const { cells } = header.row
  const across = (line: Line): Array<Labelled> => inCells(line, line.row?.cells[0], line.row?.cells[1])
  if (cells.length === 2 && body.some((row) => across(row).length > 0)) return [...body, header].flatMap(across)
  const [only, ...more] = body
  return only && more.length === 0 ? cells.flatMap((name, at) => inCells(only, name, only.row?.cells[at])) : []
}

/** By lower-case label. The first of a label wins, and one in a line wins over one in a table. */
export const fieldsIn = (lines: ReadonlyArray<Line>): Map<string, Field> => {
  const fields = new Map<string, Field>()
  const written = lines.flatMap((line, at) => inLine(line, lines[at + 1]?.text))
  for (const [label, field] of [...written, ...tablesIn(lines).flatMap(inTable)])
    if (!fields.has(label)) fields.set(label, field)
  return fields
}
