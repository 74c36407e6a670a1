import type { Facts } from "../../../services/markdown/facts.js"

export interface Line {
  readonly number: number
  readonly text: string
  readonly fenced: boolean
  readonly heading?: { readonly depth: number; readonly text: string }
}

const BREAK = /\r\n?|\n/
const FENCE = /^(`{3,}|~{3,})/
const HEADING = /^ {0,3}(#{1,6})(?:\s+|(?<=##)(?=20\d\d-))(\S.*)$/

/** Stands for fenced text, which keeps its line breaks. A text file holds no NUL. */
const MASK = "\0"

const fencesIn = (text: string, facts: Facts): Array<{ start: number; code: string }> =>
  facts.codeBlocks
    .map(({ start, end }) => ({ start, code: text.slice(start, end) }))
    .filter(({ code }) => FENCE.test(code.trimStart()))

/** Front matter and comments come out blank, since no agent acts on them. */
export const linesOf = (text: string, facts: Facts): Array<Line> => {
  let [masked, at] = ["", 0]
  for (const { start, code } of fencesIn(text, facts)) {
    masked += text.slice(at, start) + code.replace(/[^\r\n]+/g, MASK)
    at = start + code.length
  }
  const blank = (hidden: string): string => hidden.replace(/[^\r\n]+/g, "")
  const visible = (masked + text.slice(at))
    .replace(/^\uFEFF+/, "")
    .replace(/^---\r?\n\w+:.*?\n---/s, blank)
    .replace(/`[^`\n]*`|<!--(?:(?!<!--).)*?-->/gs, (found) => (found.startsWith("`") ? found : blank(found)))
  const written = text.split(BREAK)
  return visible.split(BREAK).map((line, index) => {
    if (line.includes(MASK)) return { number: index + 1, text: written[index] ?? "", fenced: true }
    const [, marks, title = ""] = HEADING.exec(line) ?? []
    const heading = marks ? { depth: marks.length, text: title.trimEnd().replace(/ #+$/, "") } : undefined
    return { number: index + 1, text: line, fenced: false, heading }
  })
}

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
