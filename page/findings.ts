import type { FindingRow } from "../src/reporters/html/page-data.js"
import { byId, element } from "./dom.js"
import { type Filter, searchable } from "./filter.js"
import { countedList } from "./paged-list.js"
import { follow } from "./remembered.js"

const rowOf = ({ check, severity, path, line, target, message, fix }: FindingRow): HTMLElement =>
  element(
    "li",
    "",
    element(
      "div",
      "head",
      element("code", "path", line ? `${path}:${line}` : path),
      element("span", `tag ${severity}`, severity === "info" ? check : `${severity} · ${check}`),
    ),
    element("p", "faint", target && element("code", "", target), target && ": ", message, fix && `; ${fix}`),
  )

/** The list with this id, which has a menu for each of `fields`. */
export const findingList = (
  id: string,
  findings: ReadonlyArray<FindingRow>,
  fields: ReadonlyArray<"severity" | "check">,
  filter: () => Filter,
): (() => void) => {
  const show = countedList(id, findings.length, rowOf)
  const matching = searchable(findings, ({ severity, check, target, message, fix }) => [
    severity,
    check,
    target,
    message,
    fix,
  ])
  const menus = fields.map((field) => ({ field, menu: byId<HTMLSelectElement>(`${id}-${field}`) }))
  const refresh = (): void => {
    const chosen = menus.map(({ field, menu }) => ({ field, value: menu.value })).filter(({ value }) => value)
    show(matching(filter()).filter((finding) => chosen.every(({ field, value }) => finding[field] === value)))
  }
  for (const { field, menu } of menus) {
    for (const value of new Set(findings.map((finding) => finding[field]))) menu.add(new Option(value, value))
    menu.hidden = findings.length === 0
    follow(menu, refresh)
  }
  return refresh
}
