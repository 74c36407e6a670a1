import type { Facts } from "../../services/markdown/facts.js"
import { cut, linesOf, type Outline, oneLine, type Range } from "./outline.js"

export const FRONT_MATTER = /^\uFEFF?(---|\+\+\+)[ \t]*\r?\n(?:[^]*?\n)??\1[ \t]*(?:\r?\n|$)/

const blanked = (text: string): string => text.replace(/[^\r\n]+/g, (line) => " ".repeat(line.length))

/** The text with spaces for its code blocks, so that offsets and line numbers still hold. */
export const withoutCode = (text: string, facts: Facts | undefined): string => {
  let [result, done] = ["", 0]
  for (const { start, end } of (facts?.codeBlocks ?? []).toSorted((a, b) => a.start - b.start)) {
    result += text.slice(done, start) + blanked(text.slice(start, end))
    done = end
  }
  return result + text.slice(done)
}

/** A document's lines, with those of its front matter and code blocks blank. */
export const proseOf = ({ lines, facts }: Outline): Array<string> =>
  linesOf(withoutCode(lines.join(""), facts).replace(FRONT_MATTER, blanked))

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
