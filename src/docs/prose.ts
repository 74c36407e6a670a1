import type { Facts } from "../../services/markdown/facts.js"
import { frontMatterIn } from "../../services/markdown/front-matter.js"
import { blanked } from "../../services/markdown/source.js"
import { cut, linesOf, type Outline, oneLine, type Range } from "./outline.js"

export const withoutCode = (text: string, facts: Facts | undefined): string => blanked(text, facts?.codeBlocks ?? [])

/** A document's lines, with those of its front matter and code blocks blank. */
export const proseOf = ({ lines, facts }: Outline): Array<string> => {
  const text = lines.join("")
  return linesOf(blanked(text, [{ start: 0, end: frontMatterIn(text)?.end ?? 0 }, ...(facts?.codeBlocks ?? [])]))
}

const NO_TEXT = /^\s*(#{1,6}(\s|$)|[-=*_\s]*$)/

/** The first two lines of a range that say something. */
export const snippetOf = (prose: ReadonlyArray<string>, { start, end }: Range, length: number): string => {
  const said = prose.slice(start - 1, end).filter((line) => !NO_TEXT.test(line))
  return cut(oneLine(said.slice(0, 2).join(" ")), length)
}

/** Users' text as Markdown that shows just that text. */
export const asText = (text: string): string =>
  oneLine(text)
    .replace(/[\\`*[\]<{}]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|~(?=~)/gu, "\\$&")
    .replace(/^[#>+-]/, "\\$&")
    .replace(/^(\d+)([.)])(?= )/, "$1\\$2")

/** New text with the line endings of the text that it joins. */
export const endedLike = (old: string, text: string): string =>
  /^[^\n]*\r\n/.test(old) ? text.replace(/\r?\n/g, "\r\n") : text

/** A block added after a blank line. */
export const appended = (old: string, block: string): string => {
  const gap = old === "" || /\n\r?\n$/.test(old) ? "" : old.endsWith("\n") ? "\n" : "\n\n"
  return old + endedLike(old, gap) + block
}
