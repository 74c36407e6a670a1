import { climbsOut, joined, parentOf } from "../../base/paths.js"
import { type Facts, pathPartOf } from "../../services/markdown/facts.js"

/** A word in a code span or a shell fence that has the shape of a path. */
export interface CitedPath {
  readonly line: number
  readonly written: string
  /** What it can stand for: from the document's folder, and from the root. */
  readonly paths: ReadonlyArray<string>
}

const PATH = /^((?:\.{1,2}\/)*[\p{L}\p{N}_.][\p{L}\p{N}_./@+-]*)(?::[\w.:-]*|#L\d.*)?$/u
const SHAPED = /\/|.\.[a-z]\w{0,7}$/i

/** What these are given need not exist beforehand. */
const WRITES = /(^|\s)(>>?|-o|--out\w*(-\w+)?|touch|mkdir( -p)?|tee|rm( -\w+)*)\s*$/

export const citedPathsIn = (document: string, facts: Facts): Array<CitedPath> =>
  facts.snippets.flatMap((snippet) => {
    const [text, { line, fenced }] = [pathPartOf(snippet), snippet]
    if (!/\/|.\.[a-z]/i.test(text)) return []
    const code = fenced ? text.replace(/(^|\s)#.*/, "") : text
    return [...code.matchAll(/[^\s"'`(),;=|&<>]+/g)].flatMap(({ 0: word, index }) => {
      const written = PATH.exec(word)?.[1]?.replace(/(?<=\w)\.+$/, "")
      if (!written || !SHAPED.test(written) || word.includes("://") || WRITES.test(code.slice(0, index))) return []
      const paths = [...new Set([joined(parentOf(document), written), joined(written)])].filter(
        (path) => path !== "" && !climbsOut(path),
      )
      return paths.length === 0 ? [] : [{ line, written, paths }]
    })
  })
