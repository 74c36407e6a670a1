/** What site generators add to Markdown, and the parser takes for text or code. */

import type { Nodes } from "mdast"
import type { Extensions, Mark, Span } from "./facts.js"
import { blanked, type Source, textOf } from "./source.js"

/** Nearly every document has none of the marks, and plain searches tell that sooner than a pattern does. */
const holdsAny = (text: string, ...marks: ReadonlyArray<string>): boolean => marks.some((mark) => text.includes(mark))

/** The line that opens an admonition or a tab in MkDocs, with something indented beneath it. */
const INDENTING = /^([ \t]*)((?:!!!|\?\?\?\+?) ?\w[\w"-]|===[!+]{0,2} ")(?=.*\r?\n(?:[ \t]*\r?\n){0,9}\1(?: {4}|\t))/gm

/** A list item holds what is indented by four, as they do. Every offset stays as it is. */
export const withAdmonitionsAsItems = (text: string): string =>
  holdsAny(text, "!!!", "???", "===")
    ? text.replace(INDENTING, (_, indent: string, opening: string) => indent + "-   ".padEnd(opening.length, "x"))
    : text

/** The include syntaxes of VitePress, MkDocs and its plugins, mdBook, Hugo, Jekyll, docsify and MDX. */
const INCLUDE =
  /<!--\s*@include|-8<-|^\{!.*!\}|\{\{\s*(?:#|[<%](?!\s*(?:rel)?ref\s))|\{%-?\s*include|["']:include|^import .*\.mdx?["']/m

const MARKS: ReadonlyArray<readonly [Mark, RegExp]> = [
  ["identifier", /^[ \t]*::: ?[a-z_][\w.-]*[ \t]*\r?$/im],
  ["template", /^(?:#.*|[ \t]*)\{\{|\{%-?\s*(?!link|post_url|raw|highlight|comment|end)\w/m],
  ["tab", /^[ \t]*===[!+]{0,2} "/m],
]
const ANY_MARK = ["{{", "{%", "{!", ":::", "===", "8<-", "@include", ":include", "import "]

/** MyST's directives that write out what is not in the document. */
const DIRECTIVE = /^[ \t]*[`:~]{3,}\{(?:include|eval-rst|auto|raw|glossary|bibliography|[\w-]+[:-]\w)/m

/** MyST's `(label)=`, and the name of a directive. */
const LABEL = /^[ \t>]*(?:\(([^()\n]{1,200})\)=|:(?:name|label): +(\S.*?))[ \t]*\r?$/gm

const firstGroups = (text: string, pattern: RegExp): Array<string> =>
  Array.from(text.matchAll(pattern), (match) => match.slice(1).find(Boolean) ?? "")

/** It starts at the rare character and looks back, which is several times quicker than starting at each line. */
const ANY_TITLE = /#(?:[^#\s](?<=^[ \t\uFEFF]{0,40}#{1,6}.)|(?<=(?<!--)>\r?\n[ \t]{0,40}#))|:[ \t](?<=^[ \t]{0,40}..)/m

/** The terms of a definition list, and headings that CommonMark misses: `##Tight`, or one inside a block of HTML. */
const titlesIn = (node: Nodes, previous: Nodes | undefined): Array<string> => {
  const text = node.type === "html" ? node.value : textOf(node)
  const above = previous?.type === "paragraph" && /^:[ \t]/.test(text) ? [textOf(previous)] : []
  if (!/#|\n:/.test(text)) return above
  return [...above, ...firstGroups(text, /^(?:[ \t]*#{1,6}(?!#) ?(\S.*)|([^:\s].*)(?=\r?\n:[ \t]))/gm)]
}

const OTHER_MARKS = ["`{", ":{", "~{", ")=", ":name:", ":label:"]

/** Placeholders in code spans look like a template's marks. The spans are in order. */
const hasMarksOutside = (text: string, spans: ReadonlyArray<Span>): boolean =>
  holdsAny(
    [...spans, { start: text.length }].map(({ start }, at) => text.slice(spans[at - 1]?.end, start)).join(" "),
    ...ANY_MARK,
  )

/** Looks at each node of a document, and then tells what it saw. */
export const extensionReader = (
  source: Source,
): {
  readonly visit: (node: Nodes) => void
  readonly result: (codeBlocks: ReadonlyArray<Span>) => { includes: boolean; extensions?: Extensions }
} => {
  const { text } = source
  const [titles, components] = [new Set<string>(), new Set<string>()]
  const codeSpans: Array<Span> = []
  const [hasMarks, hasTitles] = [holdsAny(text, ...ANY_MARK), ANY_TITLE.test(text)]
  let previous: Nodes | undefined
  return {
    visit: (node) => {
      if (node.type === "inlineCode" && hasMarks) codeSpans.push(source.spanOf(node))
      if (node.type === "mdxJsxFlowElement" && /^[A-Z]/.test(node.name ?? "")) components.add(node.name ?? "")
      if (node.type === "html" && node.value.startsWith("<!--")) return
      if (node.type === "html" && node.position?.start.column === 1)
        for (const name of firstGroups(node.value, /^[ \t]*<([A-Z][a-z]\w*|[A-Z]{2,}[a-z]\w*|[a-z]+-[a-z-]+)[\s/>]/gm))
          components.add(name)
      if (!hasTitles || (node.type !== "paragraph" && node.type !== "html")) return
      for (const title of titlesIn(node, previous)) titles.add(title)
      previous = node
    },
    result: (codeBlocks) => {
      // What an include puts inside code is code, and brings no heading.
      const prose = hasMarksOutside(text, codeSpans) ? blanked(text, [...codeBlocks, ...codeSpans]) : ""
      if (!prose && titles.size + components.size === 0 && !holdsAny(text, ...OTHER_MARKS)) return { includes: false }
      const includes = INCLUDE.test(prose)
      const lists = {
        marks: [
          ...MARKS.filter(([, pattern]) => pattern.test(prose)).map(([mark]) => mark),
          ...(holdsAny(text, "`{", ":{", "~{") && DIRECTIVE.test(text) ? ["directive" as const] : []),
        ],
        parts: (includes ? prose.split("\n") : [])
          .filter((line) => line.length < 500 && INCLUDE.test(line))
          .flatMap((line) => line.match(/[\w@./-]+\.mdx?\b/g) ?? []),
        labels: holdsAny(text, ")=", ":name:", ":label:") ? firstGroups(text, LABEL) : [],
        titles: [...titles],
        components: [...components],
      }
      const found = Object.entries(lists).filter(([, list]) => list.length > 0)
      return { includes, ...(found.length > 0 && { extensions: Object.fromEntries(found) }) }
    },
  }
}
