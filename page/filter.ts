/** What narrows both lists: the place chosen on the map, and the words typed. */
export interface Filter {
  readonly within: string
  readonly words: ReadonlyArray<string>
}

export const folded = (text: string): string => text.normalize().toLowerCase()

/** Prepares rows once, so that a keystroke only compares strings. */
export const searchable = <Row extends { readonly path: string }>(
  rows: ReadonlyArray<Row>,
  textOf: (row: Row) => ReadonlyArray<string | undefined>,
): ((filter: Filter) => Array<Row>) => {
  const texts = rows.map((row) => folded([row.path, ...textOf(row)].join("\n")))
  return ({ within, words }) =>
    rows.filter(
      ({ path }, at) =>
        (within === "" || path === within || path.startsWith(`${within}/`)) &&
        words.every((word) => texts[at]?.includes(word)),
    )
}
