import { counted } from "../base/wording.js"
import type { EntryRow, PageData } from "../src/reporters/html/page-data.js"
import { showCommand } from "./command.js"
import { byId, element } from "./dom.js"
import { type Filter, searchable } from "./filter.js"
import { pagedList } from "./paged-list.js"

const referrersOf = ({ referrers }: EntryRow): HTMLElement =>
  element(
    "details",
    "",
    element("summary", "warning", `Referred to by ${counted(referrers.length, "file")}`),
    element("ul", "", ...referrers.map((path) => element("li", "", element("code", "", path)))),
  )

const rowOf = (entry: EntryRow, box: HTMLInputElement): HTMLElement => {
  const { path, op, reason, rule, confirmation, asksBecause, referrers } = entry
  const notes = [rule && `Rule ${rule}.`, confirmation && `Asks because ${asksBecause.join(", and ")}.`]
  return element(
    "li",
    "",
    element("label", "", box, element("code", "", path), element("span", "tag", confirmation ? "confirm" : "auto")),
    element("p", "", entry.title ? `${entry.title} (${counted(entry.lines, "line")}): ${op}` : `${op}: ${reason}`),
    entry.evidence !== undefined && element("ul", "", ...entry.evidence.map((text) => element("li", "", text))),
    element("p", "faint", notes.filter(Boolean).join(" ")),
    referrers.length > 0 && referrersOf(entry),
  )
}

export const entryList = ({ entries, stored }: PageData, filter: () => Filter): (() => void) => {
  const ticked = new Set<EntryRow>()
  // `clean` applies an `auto` entry whatever is confirmed, so its box cannot be cleared.
  const goes = (entry: EntryRow): boolean => ticked.has(entry) || !entry.confirmation
  const order = (): void => showCommand(entries.filter(goes))
  const show = pagedList("entries", entries.length, (entry: EntryRow) => {
    const box = Object.assign(element("input", ""), {
      type: "checkbox",
      checked: goes(entry),
      disabled: !entry.confirmation,
      hidden: !stored,
    })
    box.addEventListener("change", () => {
      ticked[box.checked ? "add" : "delete"](entry)
      order()
    })
    return rowOf(entry, box)
  })
  const matching = searchable(entries, ({ op, reason, rule, title }) => [op, reason, rule, title])
  const refresh = (): void => {
    show(matching(filter()))
    order()
  }
  byId("tick-all").addEventListener("click", () => {
    for (const entry of matching(filter())) ticked.add(entry)
    refresh()
  })
  byId("untick-all").addEventListener("click", () => {
    ticked.clear()
    refresh()
  })
  for (const id of ["order", "tick-all", "untick-all"]) byId(id).hidden = !stored || entries.length === 0
  return refresh
}
