/** What narrows the lists: the open folder, and the words typed. */
export interface Filter {
  readonly within: string
  readonly typed: string
}

interface Located {
  readonly path: string
  readonly line?: number
}

const folded = (text: string): string => text.normalize().toLowerCase()

export const isWithin = (path: string, folder: string): boolean =>
  folder === "" || path === folder || path.startsWith(`${folder}/`)

/** `a.md:12`, also as an editor, a compiler or a forge writes it: `a.md:12:3:`, `a.md#L12`. */
const PATH_AND_LINE = /^(.+\.[a-z]+)(?::|#l)(\d+)(?:[:-]l?\d+)*$/

/** Without the quotes and stops that are copied along with a path. */
const bare = (word: string): string => word.replace(/^[`'"(]*(?:\.\/)?|[`'"):,]+$/g, "")

const matcherOf = (word: string): ((row: Located, text: string) => boolean) => {
  const [, file, number] = PATH_AND_LINE.exec(word) ?? []
  if (!file) return (_, text) => text.includes(word)
  const isFile = (path: string): boolean => path.endsWith(file) || (file.startsWith("/") && file.endsWith(`/${path}`))
  // What has no line is about the whole document.
  return ({ path, line }, text) =>
    text.includes(word) || ((line === undefined || line === Number(number)) && isFile(folded(path)))
}

/** Prepares rows once, so that a keystroke only compares strings. */
export const searchable = <Row extends Located>(
  rows: ReadonlyArray<Row>,
  textOf: (row: Row) => ReadonlyArray<string | undefined>,
): ((filter: Filter) => Array<Row>) => {
  const texts = rows.map((row) => folded([row.path, ...textOf(row)].join("\n")))
  return ({ within, typed }) => {
    // A terminal shortens a long name in its middle.
    const words = folded(typed)
      .split(/[\s…]+/)
      .map(bare)
    const matchers = words.map(matcherOf)
    // A pasted place is found whichever folder is open.
    const folder = words.some((word) => PATH_AND_LINE.test(word)) ? "" : within
    return rows.filter(
      (row, at) => isWithin(row.path, folder) && matchers.every((matches) => matches(row, texts[at] ?? "")),
    )
  }
}
