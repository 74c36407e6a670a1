import type { Parse } from "../../../services/markdown/markdown.js"
import { dateIn } from "./dates.js"
import { fieldsIn } from "./fields.js"
import type { Line } from "./lines.js"
import { linesOf } from "./lines.js"
import { statesDeclaredBy } from "./states.js"

/** What a sink says of its own entries. */
export interface Format {
  readonly fields: ReadonlyArray<string>
  readonly states: ReadonlyArray<string>
  /** What its sample has for a Reason. */
  readonly reason: string | undefined
  readonly dated: boolean
  readonly depth: number | undefined
  readonly firstLine: number
  readonly lastLine: number
}

/** Not any heading that starts with the word: "Format dates in UTC" is a lesson. */
const TITLE = /^[*_]*(entry format\b|format\b(.*\bentr(y|ies)\b|[\s*_]*($|[:(–—-])))/i

/** Up to the end of the first fence. With no fence, up to the first heading that is not the sample. */
const spanFrom = (lines: ReadonlyArray<Line>): ReadonlyArray<Line> => {
  let [fenced, sampled] = [false, false]
  const end = lines.findIndex(({ heading, text, fenced: inFence }) => {
    if (fenced) return !inFence && text.trim() !== ""
    fenced = inFence
    if (!heading) return false
    if (sampled || heading.depth <= 2 || (dateIn(heading.text) && !/YYYY|^</.test(heading.text))) return true
    sampled = true
    return false
  })
  return end < 0 ? lines : lines.slice(0, end)
}

/** The sample in a fence is a document of its own. */
const sampleIn = (span: ReadonlyArray<Line>, parse: Parse): ReadonlyArray<Line> => {
  const text = span.map((line) => (line.fenced ? line.text.trim().replace(/^(```|~~~).*/, "") : line.text)).join("\n")
  const facts = parse(`\n${text}`, "markdown")
  return "why" in facts ? span : linesOf(`\n${text}`, facts, parse)
}

export const declaredFormat = (lines: ReadonlyArray<Line>, parse: Parse): Format | undefined => {
  const start = lines.findIndex(({ heading }) => heading?.depth === 2 && TITLE.test(heading.text))
  if (start < 0) return undefined
  const span = spanFrom(lines.slice(start + 1))
  const sample = sampleIn(span, parse)
  const fields = fieldsIn(sample)
  const samples = sample.flatMap(({ heading }) => (heading && heading.depth > 1 ? heading : []))
  return {
    fields: [...fields.keys()],
    states: statesDeclaredBy(fields.get("status")?.value ?? ""),
    reason: fields.get("reason")?.value,
    dated: samples.some(({ text }) => /YYYY|<date>/i.test(text) || dateIn(text) !== undefined),
    // Beside a `###` sample, other headings stand for the groups and parts of entries.
    depth: samples.some(({ depth }) => depth === 3) ? 3 : samples.at(-1)?.depth,
    firstLine: start + 1,
    lastLine: start + 1 + span.length,
  }
}
