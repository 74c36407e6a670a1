import type { Code } from "mdast"
import type { Snippet } from "./facts.js"
import { pathPartOf } from "./facts.js"
import { lineOf } from "./source.js"

/** The code in a document that may name something of the repository. */

const SHELL =
  /^(sh|bash|zsh|fish|shell|console|shell-session|shellsession|terminal|powershell|pwsh|ps1|bat|cmd|env|dotenv)$/i
const SOURCE =
  /^([cm]?[jt]sx?|javascript|typescript|py(thon)?|go(lang)?|rs|rust|java|kt|kotlin|c#|cs(harp)?|rb|ruby|php|swift)$/i

/** What stands before an entry of a drawn tree. Its width gives the entry's depth. */
const BRANCH = /^([\s│|]*)(?:[├└][─-]+|[|+`\\]--+)\s*(?:\p{Extended_Pictographic}\uFE0F?\s*)?([^\s#]+)/u

const treeIn = (lines: ReadonlyArray<string>, first: number): Array<Snippet> => {
  let above: Array<{ readonly width: number; readonly name: string }> = []
  let tree = first
  return lines.flatMap((text, at) => {
    const [, lead, name] = BRANCH.exec(text) ?? []
    if (lead === undefined || name === undefined) {
      const root = /^(?:\p{Extended_Pictographic}\uFE0F?\s*)?([^\s│|#]+)/u.exec(text)?.[1]
      if (root !== undefined) [above, tree] = [[{ width: -1, name: root }], first + at]
      return []
    }
    above = [...above.filter(({ width }) => width < lead.length), { width: lead.length, name }]
    const path = above.map((each) => each.name.replace(/\/$/, "")).join("/")
    return { text: name.endsWith("/") ? `${path}/` : path, line: first + at, fenced: true, tree }
  })
}

const CALLED = /(?<![\w$.])(?:[a-z]+\.(?=[A-Z]))?([A-Za-z_]\w{5,})\(/g
const IMPORTED = /^\s*import \{([^}]*)\} from ["'][.~@]?[./]|^\s*from \.\S* import (.*)/

const namesIn = (text: string, line: number): Array<Snippet> => {
  const [, some, others] = IMPORTED.exec(text) ?? []
  const names = (some ?? others)?.match(/\w{6,}/g) ?? Array.from(text.matchAll(CALLED), ([, name = ""]) => name)
  return names
    .filter((name) => /[a-z][A-Z]|[a-z]_[a-z]/.test(name))
    .map((name) => ({ text: name, line, fenced: true, called: true }))
}

/** A diagram names functions and classes. Other text in a bare fence is mostly a program's output. */
const DIAGRAM = /[→│▼↓]|-->/
const DRAWN = /(?<![\w$./-])[A-Za-z]+[a-z][A-Z]\w+(?=\(|\.\w+\()/g

export const linesOfCode = (node: Code): Array<Snippet> => {
  const [language, first] = [node.lang ?? "", lineOf(node) + 1]
  const lines = (): Array<string> => node.value.split(/\r?\n/)
  if (/[├└]─|[|+`]-- /.test(node.value) && !SOURCE.test(language)) {
    const entries = treeIn(lines(), first)
    if (entries.length > 1) return entries
  }
  if (SHELL.test(language)) return lines().map((text, at) => ({ text, line: first + at, fenced: true }))
  if (/^(te?xt)?$/.test(language) && DIAGRAM.test(node.value))
    return lines().flatMap((text, at) =>
      (text.slice(0, 300).match(DRAWN) ?? []).map((name) => ({
        text: name,
        line: first + at,
        fenced: true,
        called: true,
      })),
    )
  return SOURCE.test(language)
    ? lines().flatMap((text, at) => (text.length < 300 ? namesIn(text, first + at) : []))
    : []
}

/** Code with a template's holes in it, or too long to be a command, is not worth keeping. */
export const mayName = (snippet: Snippet): boolean =>
  snippet.text.length < 500 &&
  /\S/.test(snippet.text) &&
  (!snippet.text.includes("{{") ||
    /[./]/.test(pathPartOf(snippet)) ||
    /\b(p?npm|yarn|bun)\b|\d\.\d+\.\d/.test(snippet.text))
