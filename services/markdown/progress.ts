import { isRecord } from "effect/Predicate"
import type { ListItem, Nodes, Root } from "mdast"
import { statusWords } from "../../base/status-words.js"
import type { Facts, Status, Tasks } from "./facts.js"
import { fieldOf } from "./front-matter.js"
import { lineOf, textOf } from "./source.js"

/** What a list item counts as. Kiro marks an optional task `[ ]*`, and leaving that open finishes a list too. */
export const taskOf = (item: ListItem): keyof Tasks | undefined => {
  if (typeof item.checked === "boolean") return item.checked ? "ticked" : "unticked"
  const paragraph = item.children[0]
  const first = paragraph?.type === "paragraph" ? paragraph.children[0] : undefined
  const match = first?.type === "text" && /^\[([ xX~/-])\](\*?)(?:\s|$)/.exec(first.value)
  if (!match) return undefined
  const [, mark = "", optional] = match
  if (mark === " ") return optional ? undefined : "unticked"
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

/** Further down, a status belongs to some part of the document. */
const STATUS_LINES = 30
const STATUS_LINE = /(?:^|[|·] )[^\p{L}\n]{0,4}status\s*:\s*([^|·\n]+)/iu
const REPLACED = statusWords("replaced")
const BANNER = new RegExp(
  String.raw`^[^\p{L}]{0,6}(?:${REPLACED.toUpperCase()}|Superseded by|This (?:document|doc|page|plan|guide|file) (?:is|has been) (?:now )?(?=${REPLACED}))`,
  "u",
)
const MAY_HAVE_STATUS = new RegExp(`status|${REPLACED}`, "i")

const statusesIn = (node: Nodes): Array<Status> => {
  if (node.type === "tableRow") {
    const [label, value, ...more] = node.children.map(textOf)
    return value && more.length === 0 && /^status:?$/i.test(label ?? "") ? [{ text: value, line: lineOf(node) }] : []
  }
  if (node.type !== "paragraph" && node.type !== "heading") {
    // A table's first row names its columns.
    return "children" in node ? node.children.slice(node.type === "table" ? 1 : 0).flatMap(statusesIn) : []
  }
  return textOf(node)
    .split("\n")
    .flatMap((row, at) => {
      const text =
        STATUS_LINE.exec(row)?.[1] ??
        (at === 0 && BANNER.test(row) ? row.replace(/^.{0,6}This \w+ (is|has been) (now )?/u, "") : undefined)
      return text ? [{ text: text.trim(), line: lineOf(node) + at }] : []
    })
}

export const statusOf = (root: Root, text: string, frontMatter: Facts["frontMatter"]): Status | undefined => {
  const declared = fieldOf(frontMatter, "status")
  if (typeof declared === "string") {
    return { text: declared, line: text.slice(0, Math.max(0, text.search(/^["']?status\b/im))).split("\n").length }
  }
  if (!MAY_HAVE_STATUS.test(text.slice(0, 4000))) return undefined
  const top = root.children.filter((node) => lineOf(node) <= STATUS_LINES)
  for (const [at, node] of top.entries()) {
    const next = top[at + 1]
    if (node.type === "heading" && next?.type === "paragraph" && /^status$/i.test(textOf(node))) {
      return { text: textOf(next).split("\n")[0] ?? "", line: lineOf(next) }
    }
    const [status] = statusesIn(node)
    if (status) return status
  }
  return undefined
}
