import { printable } from "../base/wording.js"

export const byId = <E extends HTMLElement = HTMLElement>(id: string): E => document.getElementById(id) as E

/** A string becomes a text node, so nothing from the repository is ever read as markup. */
export const element = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: ReadonlyArray<Node | string | false | undefined>
): HTMLElementTagNameMap[Tag] => {
  const made = Object.assign(document.createElement(tag), className ? { className } : {})
  for (const child of children) if (child) made.append(typeof child === "string" ? printable(child) : child)
  return made
}
