import type { Code } from "mdast"
import type { Snippet } from "./facts.js"
import { mayNamePath } from "./facts.js"
import { lineOf } from "./source.js"

/** The code in a document that may name something of the repository. */

const SHELL = /^(sh|bash|zsh|fish|shell|console|shell-session|shellsession|terminal|powershell|pwsh|ps1|bat|cmd)$/i

export const linesOfCode = (node: Code): Array<Snippet> =>
  SHELL.test(node.lang ?? "")
    ? node.value.split(/\r?\n/).map((text, at) => ({ text, line: lineOf(node) + 1 + at, fenced: true }))
    : []

const SCRIPT_OR_VERSION = /\b(p?npm|yarn|bun)\b|\d\.\d+\.\d/

const ONE_WORD = /^\s*[\w-]+(:[\d-]+)?\s*$/

/** Code that can name no file, script or version is not worth keeping. */
export const mayName = (snippet: Snippet): boolean =>
  snippet.text.length < 500 &&
  (mayNamePath(snippet) || SCRIPT_OR_VERSION.test(snippet.text) || (!snippet.fenced && ONE_WORD.test(snippet.text)))
