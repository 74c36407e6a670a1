/** A page's whole text, with its links still as they were written. */
import { bare } from "../../../repository/links/anchors.js"
import { type Outline, oneLine, textIn } from "../outline.js"
import { appended, asText, endedLike, FRONT_MATTER, proseOf } from "../prose.js"
import type { Page } from "./pages.js"

/** JSON strings are YAML too. A title that repeats a section's heading is left out, or it would take that anchor. */
const headOf = (outline: Outline, { theme, sections }: Page, archived: string): string => {
  if (theme.core) return textIn(outline, outline.preface)
  const isRepeated = outline.headings.some(
    ({ text, line }) =>
      bare(text) === bare(theme.name) && sections.some(({ start, end }) => start <= line && line <= end),
  )
  const fields = [
    "type: page",
    `title: ${JSON.stringify(oneLine(theme.name))}`,
    ...(theme.gloss ? [`description: ${JSON.stringify(oneLine(theme.gloss))}`] : []),
    `sources: [${JSON.stringify(archived)}]`,
  ]
  return endedLike(
    outline.lines[0] ?? "",
    `---\n${fields.join("\n")}\n---\n\n${isRepeated ? "" : `# ${asText(theme.name)}\n\n`}`,
  )
}

const labelOf = (text: string): string => oneLine(text).toLowerCase()

/** In a quotation or a list item, a definition still serves the whole document. */
const NESTED = /^(?:[ \t]*(?:>|[-*+] |\d+[.)] ))+[ \t]*(?=\[[^\]]{1,999}\]:[ \t]*\S+(?:[ \t]+["'(].*)?\s*$)/

/** By label. The parser's facts leave out footnotes and definitions that lead to the web, and a page needs those too. */
const definitionsOf = (outline: Outline, prose: ReadonlyArray<string>): Map<string, string> => {
  const definitions = new Map<string, string>()
  for (const [at, line] of prose.entries()) {
    const [, label, rest = ""] = /^ {0,3}\[([^\]]{1,999})\]:(.*)/.exec(line) ?? []
    if (label === undefined || definitions.has(labelOf(label))) continue
    const continues = label.startsWith("^") ? /^(\s*$| {2}|\t)/ : /^\s+["'(]/
    let end = at + (rest.trim() === "" ? 2 : 1)
    while (end < prose.length && continues.test(outline.lines[end] ?? "")) end++
    definitions.set(
      labelOf(label),
      textIn(outline, { start: at + 1, end })
        .replace(NESTED, "")
        .trimEnd(),
    )
  }
  return definitions
}

/** A reference whose definition went to another page gets a copy of it. `prose` is where to look for its own. */
const withDefinitions = (text: string, prose: string, definitions: ReadonlyMap<string, string>): string => {
  const labelsIn = (part: string, pattern: RegExp): Array<string> =>
    [...part.matchAll(pattern)].map(([, label = ""]) => labelOf(label))
  const USE = /\[([^[\]]{1,999})\](?!\()/g
  const [held, used] = [new Set(labelsIn(prose, /^ {0,3}\[([^\]]{1,999})\]:/gm)), new Set(labelsIn(text, USE))]
  const copies: Array<string> = []
  // A set's iterator also visits what is added on the way: a footnote may use a reference.
  for (const label of used) {
    const definition = held.has(label) ? undefined : definitions.get(label)
    if (definition === undefined) continue
    copies.push(definition)
    for (const inner of labelsIn(definition, USE)) used.add(inner)
  }
  return copies.reduce((whole, copy) => appended(whole, endedLike(whole, `${copy}\n`)), text)
}

/** The text above the first section belongs to the core page, whoever wrote the rest. */
const withPreface = (outline: Outline, text: string): string => {
  const headLength = (whole: string): number => {
    const matter = FRONT_MATTER.exec(whole)?.[0].length ?? 0
    return matter + (/^\s*# .*\r?\n/.exec(whole.slice(matter))?.[0].length ?? 0)
  }
  const preface = textIn(outline, outline.preface)
  const [said, at] = [preface.slice(headLength(preface)).trim(), headLength(text)]
  return oneLine(text).includes(oneLine(said))
    ? text
    : appended(text.slice(0, at), endedLike(text, `${said}\n\n`)) + text.slice(at)
}

/** `body`: what a model wrote, to go under our head. `whole`: a page that somebody left at its desk. */
export interface Writing {
  readonly kind: "body" | "whole"
  readonly text: string
}

/** With no writing, the sections go in unchanged. */
export const composer = (outline: Outline, archived: string): ((page: Page, writing?: Writing) => string) => {
  const prose = proseOf(outline).map((line) => line.replace(NESTED, ""))
  const definitions = definitionsOf(outline, prose)
  const proseIn = ({ theme, sections }: Page): string =>
    [...(theme.core ? [outline.preface] : []), ...sections]
      .flatMap(({ start, end }) => prose.slice(start - 1, end))
      .join("")
  const textOf = (page: Page, writing: Writing | undefined): string => {
    const head = headOf(outline, page, archived)
    if (!writing) return head + page.sections.map((section) => textIn(outline, section)).join("")
    if (writing.kind === "body") return appended(head, endedLike(head, writing.text))
    return page.theme.core ? withPreface(outline, writing.text) : writing.text
  }
  return (page, writing) => {
    const text = textOf(page, writing)
    return withDefinitions(text, writing ? text : proseIn(page), definitions)
  }
}
