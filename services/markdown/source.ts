import type { Nodes } from "mdast"
import type { Span } from "./facts.js"

/** A document's text, with the places of its nodes. */
export interface Source {
  readonly text: string
  readonly spanOf: (node: Nodes) => Span
  readonly lineAt: (offset: number) => number
}

/** `shift` is the length of what the parser was not shown: a byte-order mark. */
export const sourceOf = (text: string, shift: number): Source => {
  let lineStarts: Array<number> | undefined
  return {
    text,
    spanOf: ({ position }) => ({
      start: (position?.start.offset ?? 0) + shift,
      end: (position?.end.offset ?? 0) + shift,
    }),
    lineAt: (offset) => {
      lineStarts ??= lineStartsOf(text)
      let [low, high] = [0, lineStarts.length]
      while (low < high) {
        const middle = (low + high) >>> 1
        if ((lineStarts[middle] ?? 0) <= offset) low = middle + 1
        else high = middle
      }
      return low
    },
  }
}

const lineStartsOf = (text: string): Array<number> => {
  const starts = [0]
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1)
  return starts
}

export const countLines = (text: string): number =>
  lineStartsOf(text).length - (text === "" || text.endsWith("\n") ? 1 : 0)

export const lineOf = (node: Nodes): number => node.position?.start.line ?? 1

/** The text that a reader sees: no tags, no images. */
export const textOf = (node: Nodes): string => {
  if (node.type === "text" || node.type === "inlineCode" || node.type === "inlineMath") return node.value
  if (node.type === "break") return "\n"
  return "children" in node ? node.children.map(textOf).join("") : ""
}
