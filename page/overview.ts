/** How much is wrong or finished, and where. */

import { amountOf } from "../base/amounts.js"
import { counted } from "../base/wording.js"
import type { FindingRow, PageData } from "../src/reporters/html/page-data.js"
import { barRow } from "./bar-row.js"
import { byId } from "./dom.js"
import { isWithin } from "./filter.js"
import type { Place } from "./tree.js"

const FOLDERS_SHOWN = 6

/** A folder, with all that is beneath it. With no `path`, what lies loose in the open folder. */
interface Share<Row> {
  readonly path?: string
  readonly name: string
  readonly depth: number
  readonly rows: ReadonlyArray<Row>
}

interface Located {
  readonly path: string
}

/** The rows by the next folder on their way down from `from`; those that have none are under "". */
const byNextFolder = <Row extends Located>(rows: ReadonlyArray<Row>, from: number): Map<string, Array<Row>> => {
  const groups = new Map<string, Array<Row>>()
  for (const row of rows) {
    const folder = row.path.slice(0, Math.max(0, row.path.indexOf("/", from)))
    const group = groups.get(folder) ?? []
    groups.set(folder, group)
    group.push(row)
  }
  return groups
}

/** Depth first, the fullest first. A folder whose rows are all in one subfolder is named with it, as `a/b/`. */
const sharesOf = <Row extends Located>(rows: ReadonlyArray<Row>, from: number, depth = 0): Array<Share<Row>> =>
  [...byNextFolder(rows, from)]
    .sort(([, a], [, b]) => b.length - a.length)
    .flatMap(([path, some]): Array<Share<Row>> => {
      if (path === "")
        return depth > 0 ? [] : [{ name: from > 0 ? "in this folder" : "at the top level", depth, rows: some }]
      const name = `${path.slice(from)}/`
      const inner = sharesOf(some, path.length + 1, depth + 1)
      return inner[0]?.rows.length === some.length
        ? inner.map((share, at) => ({ ...share, name: (at === 0 ? name : "") + share.name, depth: share.depth - 1 }))
        : [{ path, name, depth, rows: some }, ...inner]
    })

const showCard = <Row extends Located>(
  id: string,
  all: ReadonlyArray<Row>,
  { path: open, tile }: Place,
  amount: (rows: ReadonlyArray<Row>) => string,
): void => {
  const rows = all.filter(({ path }) => isWithin(path, open))
  const shares = tile ? [] : sharesOf(rows, open === "" ? 0 : open.length + 1)
  // A folder holds more than any within it, so each that is shown comes with the one around it.
  const fullest = shares.toSorted((a, b) => b.rows.length - a.rows.length).slice(0, FOLDERS_SHOWN)
  byId(`${id}-total`).textContent = rows.length === 0 ? "nothing found" : amount(rows)
  byId(`${id}-folders`).replaceChildren(
    ...shares
      .filter((share) => fullest.includes(share))
      .map((share) => barRow({ ...share, amount: amount(share.rows), parts: [[share.rows.length / rows.length]] })),
  )
}

const faultsIn = (rows: ReadonlyArray<FindingRow>): string =>
  `${counted(rows.length, "fault")} in ${counted(new Set(rows.map(({ path }) => path)).size, "document")}`

export const showOverview = ({ wrong, finished }: PageData, open: Place): void => {
  showCard("wrong", wrong, open, faultsIn)
  showCard("finished", finished, open, amountOf)
}
