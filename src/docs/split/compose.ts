/** A page's whole text, with its links still as they were written. */

import { definitionsIn, lackingDefinitions } from "../../../repository/documents/definitions.js"
import { bare } from "../../../repository/links/anchors.js"
import { frontMatterIn } from "../../../services/markdown/front-matter.js"
import type { Parse } from "../../../services/markdown/markdown.js"
import { linesOf, type Outline, oneLine, textIn } from "../outline.js"
import { appended, asText, endedLike } from "../prose.js"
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

/** The text above the first section belongs to the core page, whoever wrote the rest. */
const withPreface = (outline: Outline, text: string, parse: Parse): string => {
  const headLength = (whole: string): number => {
    const [matter, facts] = [frontMatterIn(whole)?.end ?? 0, parse(whole, "markdown")]
    const title = "why" in facts ? undefined : facts.headings[0]
    if (title?.depth !== 1) return matter
    const upTo = (line: number): number => linesOf(whole).slice(0, line).join("").length
    return whole.slice(matter, upTo(title.line - 1)).trim() === "" ? upTo(title.lastLine ?? title.line) : matter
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
export const composer = (
  outline: Outline,
  archived: string,
  parse: Parse,
): ((page: Page, writing?: Writing) => string) => {
  const definitions = definitionsIn(outline.lines.join(""), outline.facts)
  const textOf = (page: Page, writing: Writing | undefined): string => {
    const head = headOf(outline, page, archived)
    if (!writing) return head + page.sections.map((section) => textIn(outline, section)).join("")
    if (writing.kind === "body") return appended(head, endedLike(head, writing.text))
    return page.theme.core ? withPreface(outline, writing.text, parse) : writing.text
  }
  return (page, writing) => {
    const text = textOf(page, writing)
    return lackingDefinitions(text, definitions, parse).reduce(
      (whole, copy) => appended(whole, endedLike(whole, `${copy}\n`)),
      text,
    )
  }
}
