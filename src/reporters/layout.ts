import { styleText } from "node:util"
import { clipped, widthOf } from "../../base/cells.js"
import { printable } from "../../base/wording.js"

export interface View {
  readonly colour: boolean
  readonly verbose: boolean
  /** The terminal's columns and rows, which the first screen keeps within. */
  readonly width?: number
  readonly height?: number
}

/** In a narrower terminal, a reason has a line of its own. */
const WIDE = 120

export const isNarrow = ({ width = WIDE, verbose }: View): boolean => width < WIDE && !verbose

/** The first clause of a reason, and those of the others that fit whole. */
export const clausesWithin = (reason: string, width: number): string =>
  clipped(
    printable(reason)
      .split("; ")
      .reduce((kept, clause) => (widthOf(`${kept}; ${clause}`) <= width ? `${kept}; ${clause}` : kept)),
    width,
  )

export type Style = "bold" | "dim" | "red" | "yellow" | "green" | "cyan"

export const painted = (view: View, style: Style, text: string): string =>
  view.colour && text !== "" ? styleText(style, text, { validateStream: false }) : text

/** Cuts the cells of rows so that none wraps. Each column but the last has a largest share of the width. */
export const cutToFit = (
  { width = 140, verbose }: View,
  rows: ReadonlyArray<ReadonlyArray<string>>,
  shares: ReadonlyArray<number>,
  indent = 2,
): ReadonlyArray<ReadonlyArray<string>> => {
  if (verbose) return rows
  const widths = shares.map((share, at) =>
    Math.min(
      MAX_WIDTH,
      Math.floor(share * width),
      Math.max(0, ...rows.map((row) => widthOf(printable(row[at] ?? "")))),
    ),
  )
  const rest = widths.reduce((left, each) => left - each - 2, width - indent)
  return rows.map((row) =>
    row.map((cell, at) =>
      at < widths.length
        ? clipped(printable(cell), widths[at] ?? 0, at === 0 ? "middle" : "end")
        : clausesWithin(cell, rest),
    ),
  )
}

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
    cells.reduce((widest, row) => Math.max(widest, Math.min(widthOf(row[at] ?? ""), MAX_WIDTH)), 0),
  )
  return cells.map((row) => {
    const line = row.map((cell, at) => {
      const style = styles[at]
      return (style ? painted(view, style, cell) : cell) + " ".repeat(Math.max(0, (widths[at] ?? 0) - widthOf(cell)))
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
