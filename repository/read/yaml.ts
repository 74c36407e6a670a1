import * as Either from "effect/Either"
import type { Document } from "yaml"
import type { Problem } from "./text-file.js"

export interface Yaml {
  readonly document: Document
  readonly lineOf: (node: unknown) => number | undefined
}

/** Every scalar stays a string: an id or a commit can be all digits. `firstLine` is where the text starts in its file. */
export const parseYaml = (path: string, text: string, firstLine = 1): Either.Either<Yaml, Problem> => {
  // Loaded on first use: most repositories have no manifest.
  const { isMap, isNode, LineCounter, parseDocument } = require("yaml") as typeof import("yaml")
  const lineCounter = new LineCounter()
  const document = parseDocument(text, { schema: "failsafe", lineCounter, prettyErrors: false })
  const lineAt = (offset: number): number =>
    lineCounter.linePos(Math.min(offset, text.trimEnd().length)).line + firstLine - 1
  const [error] = document.errors
  if (error) return Either.left({ path, line: lineAt(error.pos[0]), message: `is not valid YAML: ${error.message}` })
  if (document.contents !== null && !isMap(document.contents))
    return Either.left({ path, line: firstLine, message: "is not made of `name: value` lines" })
  return Either.right({ document, lineOf: (node) => (isNode(node) && node.range ? lineAt(node.range[0]) : undefined) })
}
