import type { FindingRow } from "../src/reporters/html/page-data.js"
import { byId, element } from "./dom.js"
import { type Filter, searchable } from "./filter.js"
import { pagedList } from "./paged-list.js"

const rowOf = ({ check, severity, path, line, target, message, fix }: FindingRow): HTMLElement =>
  element(
    "li",
    "",
    element("span", `tag ${severity}`, `${severity} · ${check}`),
    element("code", "", line ? `${path}:${line}` : path),
    element("p", "faint", target && element("code", "", target), target && ": ", message, fix && `; ${fix}`),
  )

export const findingList = (findings: ReadonlyArray<FindingRow>, filter: () => Filter): (() => void) => {
  const show = pagedList("findings", findings.length, rowOf)
  const matching = searchable(findings, ({ check, target, message, fix }) => [check, target, message, fix])
  const menus = (["severity", "check"] as const).map((field) => ({ field, menu: byId<HTMLSelectElement>(field) }))
  const refresh = (): void => {
    const chosen = menus.map(({ field, menu }) => ({ field, value: menu.value })).filter(({ value }) => value)
    show(matching(filter()).filter((finding) => chosen.every(({ field, value }) => finding[field] === value)))
  }
  for (const { field, menu } of menus) {
    for (const value of new Set(findings.map((finding) => finding[field]))) menu.add(new Option(value, value))
    menu.addEventListener("change", refresh)
  }
  return refresh
}
