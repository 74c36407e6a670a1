import { isRecord } from "effect/Predicate"
import type { ListItem, TableRow as Row } from "mdast"
import type { Facts, Listing, Tasks } from "./facts.js"
import type { Source } from "./source.js"
import { lineOf, textOf } from "./source.js"

/** What a list item counts as. Kiro marks an optional task `[ ]*`, and leaving that open finishes a list too. */
export const taskOf = (item: ListItem): keyof Tasks | undefined => {
  if (typeof item.checked === "boolean") return item.checked ? "ticked" : "unticked"
  const paragraph = item.children[0]
  const first = paragraph?.type === "paragraph" ? paragraph.children[0] : undefined
  const match = first?.type === "text" && /^\[(\s*[^\]\d\s]?\uFE0F?\s*)\](\*?)(?:\s|$)/u.exec(first.value)
  if (!match) return undefined
  const [, mark = "", optional] = match
  if (mark.trim() === "") return optional ? undefined : "unticked"
  return mark.toLowerCase() === "x" ? "ticked" : "started"
}

/** Cursor keeps a plan's tasks in its front matter. */
export const todosOf = (frontMatter: Facts["frontMatter"]): Array<keyof Tasks> =>
  (Array.isArray(frontMatter.todos) ? frontMatter.todos : []).filter(isRecord).map(({ status }) => {
    if (status === "completed" || status === "cancelled") return "ticked"
    return status === "in_progress" ? "started" : "unticked"
  })

/** The path in a list item such as "Create: `src/new.ts`". */
export const createdBy = (item: ListItem): string | undefined => {
  const paragraph = item.children[0]
  if (paragraph?.type !== "paragraph" || paragraph.children.length < 2) return undefined
  const at = paragraph.children.findIndex((child) => child.type === "inlineCode")
  const code = paragraph.children[at]
  if (code?.type !== "inlineCode" || at > 2) return undefined
  return /^(create|new)( file)?:\s*$/i.test(paragraph.children.slice(0, at).map(textOf).join(""))
    ? code.value
    : undefined
}

/** More words than these before the reference make a sentence that relies on it. */
const LEAD_CHARACTERS = 40
const REFERENCE = /\]\((?!https?:|#)|\]\[|\[\[|\.mdx?\b/

export const listingOf = (source: Source, node: ListItem | Row): Listing | undefined => {
  const own = node.type === "listItem" ? node.children[0] : node
  if (!own) return undefined
  const { start, end } = source.spanOf(own)
  const written = source.text.slice(start, end)
  const at = written.search(REFERENCE)
  if (at < 0) return undefined
  const lines = { line: lineOf(own), lastLine: source.lineAt(end - 1) }
  if (node.type === "listItem" && (taskOf(node) ?? "ticked") !== "ticked") return { ...lines, open: true }
  const lead = written.slice(0, at).replace(/\[[^\]]*$|\S*$/, "")
  return node.type === "tableRow" || lead.length <= LEAD_CHARACTERS ? lines : undefined
}
