import type { Context } from "../../../steps/scan/check.js"
import { idOf, type Outline, oneLine, rangesOf } from "../outline.js"
import { proseOf } from "../prose.js"

/** Lint divides a document more finely than search does: at every heading down to H3. */
export interface Passage {
  readonly path: string
  readonly line: number
  readonly heading: string
  readonly id: string | null
  /** Without the heading and code blocks. */
  readonly body: string
}

export interface LintInput extends Context {
  readonly passages: ReadonlyArray<Passage>
  /** Files that repeat every heading, and so cite nothing. */
  readonly generated: ReadonlySet<string>
}

interface Place {
  readonly f: string
  readonly l: number
  readonly h: string
}

/** A finding's row in `lint.json`. */
export interface LintExtra {
  readonly row:
    | { readonly file: string; readonly line: number; readonly heading: string; readonly id?: string }
    | {
        readonly sharedSentences: number
        readonly sharedChars: number
        readonly sample: string
        readonly a: Place
        readonly b: Place
      }
}

/** Lint only proposes. */
export const PROPOSAL = { severity: "info", class: "advisory", commands: ["docs lint"] } as const

export const passagesOf = (outline: Outline): Array<Passage> => {
  const prose = proseOf(outline)
  const headings = outline.headings.filter(({ depth }) => depth <= 3)
  return rangesOf(headings, prose.length).map(({ heading: { text }, start, end }) => ({
    path: outline.path,
    line: start,
    heading: oneLine(text),
    id: idOf(text),
    body: prose.slice(start, end).join(""),
  }))
}
