import * as Either from "effect/Either"
import { isScalar, isSeq } from "yaml"
import { linesOf, type Problem, quoted } from "../../../repository/read/text-file.js"
import { parseYaml } from "../../../repository/read/yaml.js"
import { frontMatterIn } from "../../../services/markdown/front-matter.js"

export interface Value {
  readonly text: string
  readonly line: number
}

export interface Field {
  readonly line: number
  readonly shape: "scalar" | "list" | "nested"
  /** None for an empty scalar. */
  readonly values: ReadonlyArray<Value>
}

export type Fields = ReadonlyMap<string, Field>

export const scalarOf = (fields: Fields, name: string): string | undefined => {
  const field = fields.get(name)
  return field?.shape === "scalar" ? field.values[0]?.text : undefined
}

const NAME = /^["']?([\w.-]+)["']? *:(?:[ \t]+|$)/
const BLANK = /^\s*(#|$)/
const INDENTED = /^[ \t\]]/
const BULLET = /^-( |$)/
const SIMPLE = /^(?:"([^"\\]*)"|([\w./](?:[^\s:#]|:(?=\S)| (?=[^\s#]))*))$/
/** The tool that writes records leaves paths unquoted, even `[id].tsx` or `@scope/a`, which YAML would misread. */
const SIMPLE_ITEM = /^ {2}- (?:"([^"\\]*)"|([^\s"'#|>](?:[^\s#]| (?=[^\s#]))*))$/

/** The forms that nearly every field has. The YAML parser is too slow for thousands of records. */
const simpleField = (rest: string, below: ReadonlyArray<string>, line: number): Field | undefined => {
  if (below.length === 0) {
    if (rest === "[]") return { line, shape: "list", values: [] }
    const match = SIMPLE.exec(rest)
    const text = match?.[1] ?? match?.[2]
    return match || rest === "" ? { line, shape: "scalar", values: text ? [{ text, line }] : [] } : undefined
  }
  if (rest !== "") return undefined
  const values: Array<Value> = []
  for (const item of below) {
    const match = SIMPLE_ITEM.exec(item)
    if (!match) return undefined
    values.push({ text: match[1] ?? match[2] ?? "", line: line + 1 + values.length })
  }
  return { line, shape: "list", values }
}

const yamlField = (path: string, name: string, text: string, line: number): Either.Either<Field, Problem> =>
  Either.mapBoth(parseYaml(path, text, line), {
    onLeft: (problem) => ({ ...problem, message: `${name} ${problem.message}` }),
    onRight: ({ document, lineOf }): Field => {
      const node = document.get(name, true)
      const items: ReadonlyArray<unknown> = isSeq(node) ? node.items : [node]
      const values = items
        .filter(isScalar)
        .map((item) => ({ text: String(item.value), line: lineOf(item) ?? line }))
        .filter((value) => value.text !== "")
      return { line, values, shape: !items.every(isScalar) ? "nested" : isSeq(node) ? "list" : "scalar" }
    },
  })

/** A list may start at the margin, but only under a name that has no value yet. */
const continues = (rest: string, line: string): boolean =>
  INDENTED.test(line) || BLANK.test(line) || (BULLET.test(line) && BLANK.test(rest))

/** The top-level fields of a record, each with its line. */
export const parseFields = (
  path: string,
  lines: ReadonlyArray<string>,
  firstLine: number,
): Either.Either<Fields, Problem> => {
  const fields = new Map<string, Field>()
  for (let at = 0; at < lines.length; ) {
    const [head = "", line] = [lines[at++], firstLine + at - 1]
    if (BLANK.test(head) || head === "---") continue
    const [lead, name] = NAME.exec(head) ?? []
    if (lead === undefined || name === undefined)
      return Either.left({ path, line, message: `${quoted(head)} is not a plain \`name: value\` line` })
    if (fields.has(name)) return Either.left({ path, line, message: `${name} is given twice` })
    const start = at
    const rest = head.slice(lead.length)
    while (at < lines.length && continues(rest, lines[at] ?? "")) at++
    const below = lines.slice(start, at)
    const simple = simpleField(rest, below, line)
    const field = simple ? Either.right(simple) : yamlField(path, name, [head, ...below].join("\n"), line)
    if (Either.isLeft(field)) return Either.left(field.left)
    fields.set(name, field.right)
  }
  return Either.right(fields)
}

/** The fields of a Markdown record's front matter. */
export const parseFrontMatter = (path: string, text: string): Either.Either<Fields, Problem> => {
  const matter = frontMatterIn(text)
  if (matter?.format === "yaml")
    return parseFields(path, linesOf(text.slice(matter.fields.start, matter.fields.end)).slice(0, -1), 2)
  const [first = ""] = linesOf(text)
  const message =
    first.trimEnd() === "---"
      ? "its front matter is never closed by a line of three hyphens"
      : `has no front matter: the first line must be three hyphens, not ${quoted(first)}`
  return Either.left({ path, line: 1, message: text.trim() === "" ? "is empty" : message })
}
