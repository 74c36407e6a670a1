import type { Nodes, Root } from "mdast"
import { memoize } from "../../base/memoize.js"
import { englishFor, onlyWord, statusThatIs, wordsFor } from "../../base/words.js"
import type { Facts, Labelled } from "./facts.js"
import { fieldOf } from "./front-matter.js"
import { lineOf, textOf } from "./source.js"

/** What a document says of itself under its title. */

/** Further down, a status belongs to some part of the document. */
const TOP_LINES = 30
const LONGEST_VALUE = 80

const LABELLED = /(?:^|[|·] )[^\p{L}\n]{0,4}(\p{L}[\p{L} ]{0,23}?)\s*[:：]\s*([^|·\n]+)/gu

const REPLACED = englishFor("replaced")
const BANNER = new RegExp(
  String.raw`^[^\p{L}]{0,6}(?:${REPLACED.toUpperCase()}|Superseded [Bb]y|This (?:document|doc|page|plan|guide|file) (?:is|has been) (?:now )?(?=${REPLACED}))`,
  "u",
)

const inRow = (row: string, line: number, isFirst: boolean): Array<Labelled> => [
  ...(/[:：]/.test(row) ? [...row.matchAll(LABELLED)] : []).map(([, label = "", text = ""]) => ({
    label,
    text: text.trim(),
    line,
  })),
  ...(isFirst && BANNER.test(row)
    ? [{ label: "Status", text: row.replace(/^.{0,6}This \w+ (is|has been) (now )?/u, "").trim(), line }]
    : []),
]

const labelledIn = (node: Nodes, next?: Nodes): Array<Labelled> => {
  if (node.type === "tableRow") {
    const [label = "", text, ...more] = node.children.map(textOf)
    return text && more.length === 0 ? [{ label: label.replace(/[:：]$/, ""), text, line: lineOf(node) }] : []
  }
  if (node.type !== "paragraph" && node.type !== "heading") {
    // A table's first row names its columns.
    const children = "children" in node ? node.children.slice(node.type === "table" ? 1 : 0, TOP_LINES) : []
    return children.flatMap((child) => labelledIn(child))
  }
  // "`status`: shows the version" explains a command or a field.
  if (node.children[0]?.type === "inlineCode") return []
  const text = textOf(node)
  if (node.type === "heading" && next?.type === "paragraph" && onlyWord("statusLabel").test(text))
    return [{ label: text, text: textOf(next).split("\n")[0] ?? "", line: lineOf(next) }]
  return text.split("\n").flatMap((row, at) => inRow(row, lineOf(node) + at, at === 0))
}

const TELLING = memoize(
  () => new RegExp(`^${wordsFor("statusLabel", "dateLabel", "upkeepLabel", "changeLabel")}$`, "i"),
)

/** Most short documents have no label with a value, no table and no banner, and are not walked. */
const MAY_TELL = memoize(
  () => new RegExp(String.raw`[:：][*_ \t]*[^\s*_/<]|-:? ?\||# ${wordsFor("statusLabel")}|${REPLACED}`, "i"),
)

/** A date or a branch tells as much under a label in a language that we lack. */
const isTelling = ({ label, text }: Labelled): boolean =>
  TELLING().test(label) || /^(20\d\d\D[01]?\d\D[0-3]?\d|(feat(ure)?|fix|refactor|chore)\/|#\d)/.test(text)

const OPEN = memoize(() => statusThatIs("open"))

/** The status comes from the front matter, or else from a line near the top. */
export const topOf = (
  root: Root,
  text: string,
  frontMatter: Facts["frontMatter"],
): Pick<Facts, "status" | "labelled"> => {
  const top = MAY_TELL().test(text.slice(0, 6000)) ? root.children.filter((node) => lineOf(node) <= TOP_LINES) : []
  const telling = top.flatMap((node, at) => labelledIn(node, top[at + 1])).filter(isTelling)
  const declared = fieldOf(frontMatter, "status")
  // With one for each milestone, the document is as far as the least of them.
  const stated = telling.filter(({ label }) => onlyWord("statusLabel").test(label))
  const status =
    typeof declared === "string"
      ? { text: declared, line: text.slice(0, Math.max(0, text.search(/^["']?status\b/im))).split("\n").length }
      : (stated.find((each) => stated.length > 1 && OPEN().test(each.text)) ?? stated[0])
  const labelled = telling.map((each) => ({ ...each, text: each.text.slice(0, LONGEST_VALUE) }))
  return {
    ...(status && { status: { text: status.text, line: status.line } }),
    ...(labelled.length > 0 && { labelled }),
  }
}
