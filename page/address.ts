/** The open folder or document is in the address, so that Back, reload and a link all lead to it. */

import { element } from "./dom.js"

export const addressOf = (path: string): string =>
  `#${String(new URLSearchParams({ in: path })).replaceAll("%2F", "/")}`

export const pathInAddress = (): string => new URLSearchParams(location.hash.slice(1)).get("in") ?? ""

export const linkTo = (path: string, ...children: ReadonlyArray<Node | string>): HTMLElement => {
  const link = Object.assign(element("a", "", ...children), { href: addressOf(path) })
  // The link is about to be drawn anew, and the keyboard should carry on from here.
  link.addEventListener("click", () => link.closest<HTMLElement>("section, header")?.focus({ preventScroll: true }))
  return link
}
