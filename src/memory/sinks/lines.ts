import { grouped } from "../../../base/grouped.js"
import type { Facts, Heading, Link, Span, TableRow } from "../../../services/markdown/facts.js"
import { frontMatterIn } from "../../../services/markdown/front-matter.js"
import type { Parse } from "../../../services/markdown/markdown.js"
import { blanked } from "../../../services/markdown/source.js"

export interface Line {
  readonly number: number
  readonly text: string
  readonly fenced: boolean
  readonly heading?: { readonly depth: number; readonly text: string }
  /** Its code spans. */
  readonly code?: ReadonlyArray<string>
  readonly links?: ReadonlyArray<Link>
  /** For a table's row: which table of the document, and its cells. */
  readonly row?: { readonly table: number; readonly cells: ReadonlyArray<string> }
}

const BREAK = /\r\n?|\n/
const FENCE = /^(`{3,}|~{3,})/

/** `###2030-01-31` is no heading to Markdown, but was typed as one. */
const UNSPACED = /^ {0,3}(#{2,6})(20\d\d-.*)/

const fencesIn = (text: string, facts: Facts): Array<Span & { code: string }> =>
  facts.codeBlocks
    .map(({ start, end }) => ({ start, end, code: text.slice(start, end) }))
    .filter(({ code }) => FENCE.test(code.trimStart()))

/** A rule under a line of text parts two entries, and a heading in a quotation starts none. */
const headingOn = (text: string, parsed: Heading | undefined): Line["heading"] => {
  if (parsed?.text && !parsed.lastLine && /^ {0,3}#/.test(text))
    return { depth: parsed.depth, text: parsed.written ?? parsed.text }
  const [, marks, title = ""] = UNSPACED.exec(text) ?? []
  return marks ? { depth: marks.length, text: title.trimEnd() } : undefined
}

const cellsOf = (text: string, { bounds }: TableRow): Array<string> =>
  bounds.slice(1).map((end, at) =>
    text
      .slice(bounds[at], end)
      .trim()
      .replace(/^\||(?<!\\)\|$/g, "")
      .trim(),
  )

/** Front matter and comments come out blank, since no agent acts on them. */
const asParsed = (text: string, facts: Facts): Array<Line> => {
  const matter = Object.keys(facts.frontMatter).length > 0 ? frontMatterIn(text) : undefined
  const visible = blanked(text, [{ start: 0, end: matter?.end ?? 0 }, ...(facts.comments ?? [])])
  const unfenced = blanked(visible, fencesIn(text, facts)).split(BREAK)
  const headings = new Map(facts.headings.map((heading) => [heading.line, heading]))
  const spans = grouped(facts.snippets, ({ line }) => line)
  const links = grouped(facts.links, ({ line }) => line)
  const rows = new Map(
    facts.tables?.flatMap((all) =>
      all.map((row) => [row.line, { table: all[0]?.line ?? 0, cells: cellsOf(visible, row) }] as const),
    ),
  )
  const written = text.split(BREAK)
  return visible.split(BREAK).map((whole, at): Line => {
    const number = at + 1
    if (whole !== unfenced[at]) return { number, text: whole, fenced: true }
    const line = (whole === written[at] ? whole : whole.trim()).replace(/^\uFEFF+/, "")
    return {
      number,
      text: line,
      fenced: false,
      heading: headingOn(line, headings.get(number)),
      code: spans.get(number)?.map((span) => span.text),
      links: links.get(number),
      row: rows.get(number),
    }
  })
}

const mayHideMarkup = ({ text, fenced, heading, code, row }: Line): boolean =>
  !fenced && ((!heading && /^ {0,3}##/.test(text)) || (!code && text.includes("`")) || (!row && /^\s*\|/.test(text)))

/**
 * An agent reads the source, where a heading under an HTML tag, or an indented citation, is what it looks like. So the
 * lines in which the document's own parse found no such markup are parsed again, by themselves.
 */
export const linesOf = (text: string, facts: Facts, parse: Parse): Array<Line> => {
  const lines = asParsed(text, facts)
  const plain = lines.filter(mayHideMarkup)
  const isRow = (line: Line | undefined): boolean => line?.text.trimStart().startsWith("|") === true
  // Each takes one line of a text of its own, with a blank one after it unless a table goes on.
  const apart = plain.flatMap((line, at) =>
    isRow(line) && isRow(plain[at + 1]) && plain[at + 1]?.number === line.number + 1 ? [line] : [line, undefined],
  )
  const loose = apart.map((line) => line?.text.trim().replace(/^<|^```|^~~~/, "\\$&") ?? "").join("\n")
  const again = plain.length === 0 ? undefined : parse(loose, "markdown")
  for (const [at, { heading, code, row }] of (!again || "why" in again ? [] : asParsed(loose, again)).entries()) {
    const line = apart[at]
    if (!line) continue
    const table = row && { ...row, table: -row.table }
    lines[line.number - 1] = {
      ...line,
      heading: line.heading ?? (/^ {0,3}#/.test(line.text) ? heading : undefined),
      code: line.code ?? code,
      row: line.row ?? table,
    }
  }
  return lines
}

/** Each table's rows, with its header first. */
export const tablesIn = (lines: ReadonlyArray<Line>): Array<Array<Line>> => [
  ...grouped(
    lines.filter(({ row }) => row),
    ({ row }) => row?.table,
  ).values(),
]

/** The line of a fence that never closes, if it hides a heading. */
export const runawayFence = (text: string, facts: Facts): number | undefined => {
  const runaway = fencesIn(text, facts).find(({ code }) => {
    const [first = "", ...rest] = code.trim().split(BREAK)
    const closed = rest
      .at(-1)
      ?.replace(/^[\s>]+/, "")
      .startsWith(FENCE.exec(first)?.[0] ?? "")
    return !closed && rest.some((line) => /^#{2,4} /.test(line))
  })
  return runaway && text.slice(0, runaway.start).split(BREAK).length
}

export const withoutCode = (text: string): string => text.replace(/`[^`]*`/g, " ")
