import type { Span } from "../../../services/markdown/facts.js"

export interface Splice extends Span {
  readonly text: string
}

/** Replaces spans of a text and no other character. Of two that overlap, the outer one stands. */
export const spliced = (text: string, splices: ReadonlyArray<Splice>): string => {
  const parts: Array<string> = []
  let done = 0
  for (const { start, end, text: replacement } of splices.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (start < done) continue
    parts.push(text.slice(done, start), replacement)
    done = end
  }
  return parts.join("") + text.slice(done)
}
