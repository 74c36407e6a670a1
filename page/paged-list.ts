import { byId } from "./dom.js"

const PAGE = 100

/** Draws the `first` rows, then a page at a time, so that a filter stays quick however many there are. */
export const pagedList = <Row>(
  id: string,
  first: number,
  draw: (row: Row) => HTMLElement,
): ((rows: ReadonlyArray<Row>) => void) => {
  const [list, more] = [byId(id), byId(`${id}-more`)]
  let listed: ReadonlyArray<Row> = []
  const extend = (count: number): HTMLElement | undefined => {
    const drawn = listed.slice(list.children.length, list.children.length + count).map(draw)
    list.append(...drawn)
    const left = listed.length - list.children.length
    more.hidden = left === 0
    more.textContent = `Show more (${left.toLocaleString("en")} left)`
    return drawn[0]
  }
  more.addEventListener("click", () => {
    // The button moves down or goes, so the keyboard carries on from the first new row.
    const next = extend(PAGE)
    if (next) Object.assign(next, { tabIndex: -1 }).focus()
  })
  return (rows) => {
    listed = rows
    list.replaceChildren()
    extend(first)
  }
}

/** The same, with the count in its heading. */
export const countedList = <Row>(
  id: string,
  total: number,
  draw: (row: Row) => HTMLElement,
): ((rows: ReadonlyArray<Row>) => void) => {
  const show = pagedList(id, 25, draw)
  return (rows) => {
    const [some, all] = [rows.length, total].map((length) => length.toLocaleString("en"))
    byId(`${id}-count`).textContent = rows.length === total ? `${all}` : `${some} of ${all}`
    show(rows)
  }
}
