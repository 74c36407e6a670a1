/** An agent's context is small, and a report can have tens of thousands of rows. */
import { hasProperty } from "effect/Predicate"
import * as Schema from "effect/Schema"
import { ANSWER_BYTES, ASK_THE_COMMAND, cutNote, shortened, sizeOf } from "./size.js"

const LIMIT = 50
const MAX_LIMIT = 500

/** The rest is for what a tool adds to its page. */
const PAGE_BYTES = ANSWER_BYTES * 0.8

export const wholeNumber = (least: number, most: number, description: string): Schema.Schema<number> =>
  Schema.Number.pipe(Schema.int(), Schema.between(least, most)).annotations({ description })

export const PAGING = {
  limit: Schema.optional(wholeNumber(1, MAX_LIMIT, `The most rows of each list to return (default ${LIMIT})`)),
  offset: Schema.optional(wholeNumber(0, 1e9, "Rows of each list to skip: the next_offset of the page before")),
}

export type Paging = Schema.Struct.Type<typeof PAGING>

/** Whole lines where they fit. Joined again, the pieces are the text. */
const piecesOf = (text: string, bytes: number): Array<string> => {
  // In JSON, a character takes six bytes at most.
  const lines = text.match(new RegExp(`[^\\n]{1,${Math.floor(bytes / 6)}}\\n?|\\n`, "gu")) ?? []
  const pieces: Array<string> = []
  let room = 0
  for (const line of lines) {
    const size = sizeOf(line)
    if (size > room) {
      pieces.push("")
      room = bytes
    }
    pieces[pieces.length - 1] += line
    room -= size
  }
  return pieces
}

/** A person agrees to a diff, so a long one is never cut: it becomes several rows. */
const inParts = (row: unknown, bytes: number): ReadonlyArray<unknown> => {
  if (!hasProperty(row, "diff") || typeof row.diff !== "string" || sizeOf(row) <= bytes) return [row]
  const room = bytes - sizeOf({ ...row, diff: "", part: 1e6, parts: 1e6 })
  const pieces = piecesOf(row.diff, Math.max(room, bytes / 4))
  return pieces.map((diff, at) => ({ ...row, diff, part: at + 1, parts: pieces.length }))
}

/** One page of each list, as long as fits, and under `totals` how long each is in full. */
export const paged = (
  lists: Readonly<Record<string, ReadonlyArray<unknown>>>,
  { limit = LIMIT, offset = 0 }: Paging,
): object => {
  // So that one row of every list always fits.
  const rowBytes = Math.floor(PAGE_BYTES / Object.keys(lists).length)
  const columns = Object.entries(lists).map(([name, given]) => {
    const all = given.flatMap((row) => inParts(row, rowBytes))
    return {
      name,
      total: all.length,
      rows: all.slice(offset, offset + limit).map((row) => shortened(row, rowBytes, name)),
    }
  })
  const bytesAt = (at: number): number =>
    columns.reduce((sum, { rows }) => sum + (rows[at] ? sizeOf(rows[at].value) + 1 : 0), 0)
  let count = 1
  for (let bytes = bytesAt(0); count < limit && bytes + bytesAt(count) <= PAGE_BYTES; count++) bytes += bytesAt(count)

  const next = offset + count
  const fields = columns.flatMap(({ rows }) => rows.slice(0, count).flatMap((row) => row.fields))
  return {
    totals: Object.fromEntries(columns.map(({ name, total }) => [name, total])),
    ...(columns.some(({ total }) => total > next) && {
      next_offset: next,
      more: `For the rest, call again with offset ${next}.`,
    }),
    ...(fields.length > 0 && { cut: cutNote(fields, ASK_THE_COMMAND) }),
    ...Object.fromEntries(columns.map(({ name, rows }) => [name, rows.slice(0, count).map(({ value }) => value)])),
  }
}
