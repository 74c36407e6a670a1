import { styleText } from "node:util"
import { printable } from "../../base/wording.js"

export interface View {
  readonly colour: boolean
  readonly verbose: boolean
}

export type Style = "bold" | "dim" | "red" | "yellow" | "green" | "cyan"

export const painted = (view: View, style: Style, text: string): string =>
  view.colour && text !== "" ? styleText(style, text, { validateStream: false }) : text

export const shortened = (text: string, most: number): string =>
  text.length <= most ? text : `${text.slice(0, Math.max(0, most - 1)).replace(/[\uD800-\uDBFF]$|\s+$/, "")}…`

/** A longer cell pushes its own row along, and not the whole column. */
const MAX_WIDTH = 56

/** Indented rows with their cells lined up. Cells are users' text, so they are made printable here. */
export const columns = (
  view: View,
  rows: ReadonlyArray<ReadonlyArray<string>>,
  styles: ReadonlyArray<Style | undefined> = [],
  indent = 2,
): Array<string> => {
  const cells = rows.map((row) => row.map(printable))
  const widths = (cells[0] ?? []).map((_, at) =>
    cells.reduce((widest, row) => Math.max(widest, Math.min(row[at]?.length ?? 0, MAX_WIDTH)), 0),
  )
  return cells.map((row) => {
    const line = row.map((cell, at) => {
      const style = styles[at]
      return (style ? painted(view, style, cell) : cell) + " ".repeat(Math.max(0, (widths[at] ?? 0) - cell.length))
    })
    return (
      " ".repeat(indent) +
      line
        .filter((_, at) => widths[at] !== 0)
        .join("  ")
        .trimEnd()
    )
  })
}

/** The first items of a list, drawn, and a line that says how many remain. */
export const capped = <A>(
  view: View,
  items: ReadonlyArray<A>,
  cap: number,
  draw: (shown: ReadonlyArray<A>) => ReadonlyArray<string>,
  indent = 2,
): Array<string> =>
  view.verbose || items.length <= cap + 1
    ? [...draw(items)]
    : [...draw(items.slice(0, cap)), painted(view, "dim", `${" ".repeat(indent)}… and ${items.length - cap} more`)]

export const section = (view: View, title: string, lines: ReadonlyArray<string>): Array<string> =>
  lines.length === 0 ? [] : [painted(view, "bold", title), ...lines, ""]

export const asJson = (value: unknown): string => JSON.stringify(value, null, 2)
