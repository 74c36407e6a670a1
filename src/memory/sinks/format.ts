import { dateIn } from "./dates.js"
import { fieldsIn } from "./fields.js"
import type { Line } from "./lines.js"
import { statesDeclaredBy } from "./states.js"

/** What a sink says of its own entries. */
export interface Format {
  readonly fields: ReadonlyArray<string>
  readonly states: ReadonlyArray<string>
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

export const declaredFormat = (lines: ReadonlyArray<Line>): Format | undefined => {
  const start = lines.findIndex(({ heading }) => heading?.depth === 2 && TITLE.test(heading.text))
  if (start < 0) return undefined
  const span = spanFrom(lines.slice(start + 1))
  const fields = fieldsIn(span)
  const sample = span.map(({ text }) => /^\s*(#{2,6}) (.*)/.exec(text)).findLast((match) => match !== null)
  const samples = span.filter(({ text }) => /^\s*#{2,6} /.test(text))
  return {
    fields: [...fields.keys()],
    states: statesDeclaredBy(fields.get("status")?.value ?? ""),
    dated: samples.some(({ text }) => /YYYY|<date>/i.test(text) || dateIn(text) !== undefined),
    // Beside a `###` sample, other headings stand for the groups and parts of entries.
    depth: samples.some(({ text }) => /^\s*### /.test(text)) ? 3 : sample?.[1]?.length,
    firstLine: start + 1,
    lastLine: start + 1 + span.length,
  }
}
