import type { Span } from "./facts.js"

export interface Candidate extends Span {
  readonly address: Span
}

/** An address without spaces, then perhaps a size, then a comma. */
const CANDIDATE = /([^\s,]\S*?)(?:,+(?=\s|$)|(\s[^,]*)|$)/g

/** The candidates in the value of a `srcset`, without what separates them. */
export const candidatesIn = (text: string, value: Span): Array<Candidate> =>
  [...text.slice(value.start, value.end).matchAll(CANDIDATE)].map(({ index, 1: url = "", 2: size = "" }) => {
    const address = { start: value.start + index, end: value.start + index + url.length }
    return { start: address.start, end: address.end + size.trimEnd().length, address }
  })
