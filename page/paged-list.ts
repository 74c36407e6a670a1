import { counted } from "../base/wording.js"
import { byId } from "./dom.js"

const PAGE = 100

/** Draws rows a page at a time, so that a filter stays quick however many there are. */
export const pagedList = <Row>(
  id: string,
  total: number,
  draw: (row: Row) => HTMLElement,
): ((rows: ReadonlyArray<Row>) => void) => {
  const [list, more, count] = [byId(id), byId(`${id}-more`), byId(`${id}-count`)]
  let listed: ReadonlyArray<Row> = []
  const extend = (): HTMLElement | undefined => {
    const drawn = listed.slice(list.children.length, list.children.length + PAGE).map(draw)
    list.append(...drawn)
    const left = listed.length - list.children.length
    more.hidden = left === 0
    more.textContent = `Show more (${counted(left, "row")} left)`
    return drawn[0]
  }
  more.addEventListener("click", () => {
    // The button moves down or goes, so the keyboard carries on from the first new row.
    const first = extend()
    if (first) Object.assign(first, { tabIndex: -1 }).focus()
  })
  return (rows) => {
    listed = rows
    const [some, all] = [rows.length, total].map((length) => length.toLocaleString("en"))
    count.textContent = rows.length === total ? `${all}` : `${some} of ${all}`
    list.replaceChildren()
    extend()
  }
}
