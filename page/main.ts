/** The script of the page that `check --format html` writes. It runs in a browser, and only reads its own data. */

import { counted, printable } from "../base/wording.js"
import type { PageData } from "../src/reporters/html/page-data.js"
import { byId, element } from "./dom.js"
import { entryList } from "./entries.js"
import { type Filter, folded } from "./filter.js"
import { findingList } from "./findings.js"
import { showMap } from "./map.js"
import { SHADES } from "./paint.js"
import { treeOf } from "./tree.js"

const data = JSON.parse(byId("data").textContent) as PageData
const { repository, provenance, tiles, findings, entries, warnings } = data
const root = treeOf(tiles, repository)
const errors = findings.filter(({ severity }) => severity === "error")

document.title = printable(`${repository} · dochygiene`)
byId("repository").textContent = printable(repository)
byId("summary").textContent = printable(
  `${counted(root.lines, "line")} in ${counted(tiles.length, "item")}, ${counted(errors.length, "error")}, ${counted(entries.length, "entry", "entries")}. ${provenance}.`,
)

byId("warnings").hidden = warnings.length === 0
byId("warnings").replaceChildren(
  element("summary", "", `${counted(warnings.length, "warning")} about this run`),
  element("ul", "", ...warnings.map((warning) => element("li", "", warning))),
)

for (const [shade, meaning] of Object.entries(SHADES))
  byId("legend")
    .appendChild(element("li", "", meaning))
    .style.setProperty("--swatch", `var(--${shade})`)
byId("legend").append(element("li", "mark", "has an error"))

const search = byId<HTMLInputElement>("search")
let within = ""
const filter = (): Filter => ({ within, words: folded(search.value).split(/\s+/) })
const lists = [entryList(data, filter), findingList(findings, filter)]
const refresh = (): void => {
  for (const list of lists) list()
}
search.addEventListener("input", refresh)
showMap(root, new Set(errors.map(({ path }) => path)), (path) => {
  within = path
  refresh()
})
