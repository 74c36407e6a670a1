/** An agent's context is small, and a report can have tens of thousands of rows. */
import * as Schema from "effect/Schema"

const LIMIT = 50
const MAX_LIMIT = 500

export const wholeNumber = (least: number, most: number, description: string): Schema.Schema<number> =>
  Schema.Number.pipe(Schema.int(), Schema.between(least, most)).annotations({ description })

export const PAGING = {
  limit: Schema.optional(wholeNumber(1, MAX_LIMIT, `Rows of each list to return (default ${LIMIT})`)),
  offset: Schema.optional(wholeNumber(0, 1e9, "Rows of each list to skip")),
}

export type Paging = Schema.Struct.Type<typeof PAGING>

/** One page of each list, and under `totals` how long each is in full. */
export const paged = (
  lists: Readonly<Record<string, ReadonlyArray<unknown>>>,
  { limit = LIMIT, offset = 0 }: Paging,
): object => {
  const each = (take: (rows: ReadonlyArray<unknown>) => unknown): object =>
    Object.fromEntries(Object.entries(lists).map(([name, rows]) => [name, take(rows)]))
  return { totals: each((rows) => rows.length), ...each((rows) => rows.slice(offset, offset + limit)) }
}
