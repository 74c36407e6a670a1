import type { Line } from "./lines.js"

export interface TableRow {
  readonly line: Line
  readonly cells: ReadonlyArray<string>
}

const DELIMITER = /^(?=.*\|)(?=.*-)[\s|:-]+$/

const rowOf = (line: Line): TableRow => ({
  line,
  cells: line.text
    .trim()
    .replace(/^\||\|$/g, "")
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim()),
})

/** Each table's rows, with its header first. */
export const tablesIn = (lines: ReadonlyArray<Line>): Array<Array<TableRow>> => {
  const tables: Array<Array<TableRow>> = []
  let open: Array<TableRow> | undefined
  lines.forEach((line, at) => {
    const above = lines[at - 1]
    if (!line.text.includes("|")) open = undefined
    else if (open) open.push(rowOf(line))
    else if (above && DELIMITER.test(line.text)) {
      open = [rowOf(above)]
      tables.push(open)
    }
  })
  return tables
}
