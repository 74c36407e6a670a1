/** Keeps every answer within what a client accepts. Claude Code's limits are 50,000 characters and 25,000 tokens. */
import { hasProperty, isRecord } from "effect/Predicate"
import { listed } from "../../base/wording.js"

/** Counted in bytes, since a character of Chinese is a token or more. This leaves 1.6 bytes to a token. */
export const ANSWER_BYTES = 40_000

/** For the note that says what was cut. */
const NOTE_BYTES = 1000

/** A path is of no use in part, so a string is cut later than a list. */
const CHARACTERS_AN_ITEM = 100

export const sizeOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value))

export interface Shortened {
  readonly value: unknown
  /** The names of the fields that lost something. */
  readonly fields: ReadonlyArray<string>
}

const cappedAt = (items: number, whole: unknown, name: string): Shortened => {
  const fields = new Set<string>()
  const capped = (value: unknown, field: string): unknown => {
    if (typeof value === "string") {
      if (value.length <= items * CHARACTERS_AN_ITEM) return value
      fields.add(field)
      return `${value.slice(0, items * CHARACTERS_AN_ITEM).replace(/[\ud800-\udbff]$/, "")}…`
    }
    if (Array.isArray(value)) {
      if (value.length > items) fields.add(`${field} (${value.length} in all)`)
      return value.slice(0, items).map((each) => capped(each, field))
    }
    return isRecord(value)
      ? Object.fromEntries(Object.entries(value).map(([key, each]) => [key, capped(each, key)]))
      : value
  }
  return { value: capped(whole, name), fields: [...fields] }
}

/** The same shape, with its longest lists and strings cut until it fits. */
export const shortened = (value: unknown, bytes: number, name = "text"): Shortened => {
  let result: Shortened = { value, fields: [] }
  for (let items = 1024; items > 0 && sizeOf(result.value) > bytes; items = Math.floor(items * 0.75))
    result = cappedAt(items, value, name)
  return result
}

export const cutNote = (fields: ReadonlyArray<string>, remedy: string): string =>
  `Cut to fit: ${listed([...new Set(fields)], 8)}. ${remedy}`

export const ASK_THE_COMMAND = "The dochygiene command of the same purpose gives it whole, with --format json."
const ASK_GIT = "The change itself is whole, so do not repeat the call. git show, or git diff HEAD, has all of it."

/** Git, or a hook that it runs, can have any amount to say. */
export const fittedText = (text: string): string =>
  sizeOf(text) <= ANSWER_BYTES
    ? text
    : `${String(shortened(text, ANSWER_BYTES - NOTE_BYTES).value)}\nCut to fit. The dochygiene command of the same purpose prints it whole.`

/** The lists under `totals` are a page, which has its own bound. They are left alone, or paging would skip rows. */
const cutToFit = (answer: object, remedy: string): object => {
  if (sizeOf(answer) <= ANSWER_BYTES) return answer
  const paged = hasProperty(answer, "totals") && isRecord(answer.totals) ? Object.keys(answer.totals) : []
  const rest = Object.fromEntries(Object.entries(answer).filter(([name]) => !paged.includes(name)))
  const { value, fields } = shortened(rest, ANSWER_BYTES - NOTE_BYTES - (sizeOf(answer) - sizeOf(rest)))
  const earlier = typeof rest.cut === "string" ? `${rest.cut} ` : ""
  return { ...answer, ...(value as object), cut: earlier + cutNote(fields, remedy) }
}

/** An answer that offers `undo` has made a change, and so has no next page to call again for. */
export const fitted = (answer: object): object => {
  if (!hasProperty(answer, "undo")) return cutToFit(answer, ASK_THE_COMMAND)
  const { next_offset, ...rest } = answer as { readonly next_offset?: number }
  return cutToFit(next_offset === undefined ? answer : { ...rest, more: ASK_GIT }, ASK_GIT)
}
