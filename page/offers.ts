import { aboutTokens } from "../base/amounts.js"
import { counted } from "../base/wording.js"
import type { Offer, PageData } from "../src/reporters/html/page-data.js"
import { showCommand } from "./command.js"
import { byId, element } from "./dom.js"
import { type Filter, searchable } from "./filter.js"
import { countedList } from "./paged-list.js"
import { recall, remember } from "./remembered.js"

const REASONS_SHOWN = 3

const bullets = (texts: ReadonlyArray<Node | string>): HTMLElement =>
  element("ul", "reasons", ...texts.map((text) => element("li", "", text)))

const folded = (summary: HTMLElement, texts: ReadonlyArray<Node | string>): HTMLElement | false =>
  texts.length > 0 && element("details", "", summary, bullets(texts))

const rowOf = (offer: Offer, box: HTMLInputElement): HTMLElement => {
  const { path, folder, title, op, lines, bytes, reasons, cautions, referrers, confirmation } = offer
  const others = reasons.slice(REASONS_SHOWN)
  return element(
    "li",
    "",
    element(
      "label",
      "",
      box,
      element(
        "span",
        "head",
        element("strong", "", title),
        bytes > 0 && element("span", "tag", `${counted(lines, "line")}, ${aboutTokens(bytes)}`),
      ),
      element("code", "path", folder ? `${path}/` : path),
    ),
    op && element("p", "", op),
    bullets(reasons.slice(0, REASONS_SHOWN)),
    folded(element("summary", "faint", counted(others.length, "more reason")), others),
    ...cautions.map((text) => element("p", "warning", text)),
    folded(
      element("summary", "warning", `Referred to by ${counted(referrers.length, "file")}`),
      referrers.map((file) => element("code", "", file)),
    ),
    !confirmation && element("p", "faint", "Proven, so clean applies it without asking."),
  )
}

/** The lists that can be ticked, and the command that they make. */
export const offerLists = ({ finished, edits, stored }: PageData, filter: () => Filter): (() => void) => {
  const offers = [...finished, ...edits]
  const before = new Set(recall("ticks").split(" "))
  const ticked = new Set(offers.filter(({ id }) => before.has(id)))
  // `clean` applies what is proven whatever is confirmed, so its box cannot be cleared.
  const goes = (offer: Offer): boolean => ticked.has(offer) || !offer.confirmation
  const boxes = new Map<Offer, HTMLInputElement>()
  let listed = new Set<Offer>()

  const order = (): void =>
    showCommand(finished.filter(goes), edits.filter(goes), [...ticked].filter((offer) => !listed.has(offer)).length)
  const tick = (some: ReadonlyArray<Offer>, checked: boolean): void => {
    for (const offer of some.filter(({ confirmation }) => confirmation)) {
      ticked[checked ? "add" : "delete"](offer)
      const box = boxes.get(offer)
      if (box) box.checked = checked
    }
    remember("ticks", Array.from(ticked, ({ id }) => id).join(" "))
    order()
  }
  const draw = (offer: Offer): HTMLElement => {
    const box = Object.assign(element("input", ""), {
      type: "checkbox",
      autocomplete: "off",
      checked: goes(offer),
      disabled: !offer.confirmation,
      hidden: !stored,
    })
    box.addEventListener("change", () => tick([offer], box.checked))
    boxes.set(offer, box)
    return rowOf(offer, box)
  }

  const lists = Object.entries({ finished, edits }).map(([id, all]) => {
    const matching = searchable(all, ({ path, folder, title, reasons }) => [
      folder ? `${path}/` : "",
      title,
      ...reasons,
    ])
    byId(`${id}-tick`).addEventListener("click", () => tick(matching(filter()), true))
    byId(`${id}-untick`).addEventListener("click", () => tick(matching(filter()), false))
    return { matching, show: countedList(id, all.length, draw) }
  })
  byId("edits-section").hidden = edits.length === 0
  for (const part of document.querySelectorAll<HTMLElement>(".ticking")) part.hidden = !stored || offers.length === 0
  return () => {
    listed = new Set(
      lists.flatMap(({ matching, show }) => {
        const some = matching(filter())
        show(some)
        return some
      }),
    )
    order()
  }
}
