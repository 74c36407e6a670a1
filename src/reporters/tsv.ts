import { printable } from "../../base/wording.js"

/** What a spreadsheet would take for a formula, the start of a quoted cell, a number, a date or a truth value. */
const NOT_TEXT = /^\s*[=+\-@"'＝＋－＠]|^[\d\s.,:/%$()e-]*\d[\s.%)]*$|^(true|false)$/i

const cellOf = (value: string | number): string => {
  if (typeof value === "number") return String(value)
  const text = printable(value.replace(/[\t\r\n\u2028\u2029]+/g, " "))
  return NOT_TEXT.test(text) ? `'${text}` : text
}

/** One line for each row. Text stays text in a spreadsheet, by a leading apostrophe where it has to. */
export const asTsv = (rows: ReadonlyArray<ReadonlyArray<string | number>>): string =>
  rows.map((row) => row.map(cellOf).join("\t")).join("\n")
