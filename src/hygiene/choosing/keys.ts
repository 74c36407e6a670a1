import type { Size } from "../../../services/prompt/screen.js"
import { lastScroll, panesOf } from "./layout.js"
import { type Checklist, itemsIn, listedGroups, type Row, rowsOf, toggled } from "./state.js"

type Next = Checklist | "done" | "cancel"

/** Where a key of movement leads from here, or `undefined` for any other key. */
const moved = (key: string, from: number, page: number, last: number): number | undefined => {
  const step = { up: -1, down: 1, pageup: -page, pagedown: page, home: -Infinity, end: Infinity }[key]
  return step === undefined ? undefined : Math.max(0, Math.min(Math.min(from, last) + step, last))
}

const marking = (list: Checklist, key: string, row: Row | undefined): Checklist | undefined =>
  row && (key === " " || key === "k")
    ? toggled(list, row.item ? [row.item] : row.group.items, key === " " ? "ticked" : "kept", !row.item)
    : undefined

/** What a filter finds is in open folders, so that it can be seen. */
const filtered = (list: Checklist, filter: string): Checklist => ({ ...list, filter, cursor: 0, folded: new Set() })

/** The cursor stays on its row. */
const unfiltered = (list: Checklist): Checklist => {
  const was = rowsOf(list)[list.cursor]
  const next: Checklist = { ...list, filter: "", mode: "list" }
  const cursor = rowsOf(next).findIndex(({ group, item }) => group.title === was?.group.title && item === was.item)
  return { ...next, cursor: Math.max(0, cursor) }
}

const inFilter = (list: Checklist, key: string): Next => {
  if (key === "escape") return unfiltered(list)
  if (key === "return" || key === "down") return { ...list, mode: "list" }
  if (key === "backspace") return filtered(list, Array.from(list.filter).slice(0, -1).join(""))
  return Array.from(key).length === 1 ? filtered(list, list.filter + key) : list
}

const inReading = (list: Checklist, key: string, size: Size): Next => {
  const scroll = moved(key, list.scroll, Math.max(1, size.rows - 4), lastScroll(list, size))
  if (scroll !== undefined) return { ...list, scroll }
  if (["left", "escape", "return", "q"].includes(key)) return { ...list, mode: "list" }
  return marking(list, key, rowsOf(list)[list.cursor]) ?? list
}

const inList = (list: Checklist, key: string, size: Size): Next => {
  const rows = rowsOf(list)
  const row = rows[list.cursor]
  const cursor = moved(key, list.cursor, panesOf(list, size).list.rows, rows.length - 1)
  if (cursor !== undefined) return { ...list, cursor }
  if (key === "return") return "done"
  if (key === "escape" && list.filter !== "") return unfiltered(list)
  if (key === "escape" || key === "q") return list.touched ? { ...list, mode: "leaving" } : "cancel"
  if (key === "/") return { ...list, mode: "filter" }
  if (key === "a") return toggled(list, itemsIn(listedGroups(list)), "ticked", true)
  if (!row) return list
  const { title } = row.group
  if (key === "left") {
    // On a folder that is shut already, it shuts them all.
    const titles = list.folded.has(title) ? list.groups.map((group) => group.title) : [...list.folded, title]
    const next = { ...list, folded: new Set(titles) }
    return { ...next, cursor: rowsOf(next).findIndex(({ group }) => group.title === title) }
  }
  if (key === "right" && row.item) return { ...list, mode: "reading", scroll: 0 }
  if (key === "right")
    return { ...list, folded: new Set([...list.folded].filter((each) => each !== title)), cursor: list.cursor + 1 }
  return marking(list, key, row) ?? list
}

export const pressed = (list: Checklist, key: string, size: Size): Next => {
  switch (list.mode) {
    case "list":
      return inList(list, key, size)
    case "filter":
      return inFilter(list, key)
    case "reading":
      return inReading(list, key, size)
    case "leaving":
      return key === "escape" || key === "q" ? "cancel" : { ...list, mode: "list" }
  }
}
