import type { CitedFile } from "./citations.js"
import { citationsIn } from "./citations.js"
import { dateIn, type WrittenDate } from "./dates.js"
import { type Field, fieldsIn } from "./fields.js"
import type { Line } from "./lines.js"
import { isTerminal, stateIn } from "./states.js"
import type { Template } from "./templates.js"

export interface Entry {
  readonly path: string
  readonly template: Template
  readonly line: number
  readonly heading: string
  /** The heading's line as it stands in the file. */
  readonly written: string
  /** Without its fenced lines. */
  readonly body: ReadonlyArray<Line>
  readonly fields: ReadonlyMap<string, Field>
  readonly state: string | undefined
  readonly date: WrittenDate | undefined
  /** Its state or its heading says that it is over. */
  readonly closed: boolean
  /** An agent may still act on it: it is not closed, and not a log's record of finished work. */
  readonly open: boolean
  readonly citations: ReadonlyArray<CitedFile>
}

export interface Section {
  readonly line: number
  readonly heading: string
  readonly body: ReadonlyArray<Line>
}

export interface Origin {
  readonly path: string
  readonly template: Template
  readonly states?: ReadonlyArray<string>
  /** All the lines of its sink. */
  readonly lines?: ReadonlyArray<Line>
}

/** The heading as a line, and then the body. */
export const linesIn = ({ line, heading, body }: Section): Array<Line> => [
  { number: line, text: heading, fenced: false },
  ...body,
]

export const textOf = (section: Section): string =>
  linesIn(section)
    .map(({ text }) => text)
    .join("\n")
    .trim()

export const entryOf = (section: Section, { path, template, states, lines }: Origin): Entry => {
  const { heading, body } = section
  const fields = fieldsIn(body)
  const state = stateIn(fields.get("status")?.value ?? "", states)
  const closed =
    isTerminal(state ?? "") || /\b(RESOLVED|SUPERSEDED|REJECTED)\b/.test(heading) || fields.has("superseded by")
  const dateField = fields.get("date") ?? fields.get("first seen")
  return {
    ...section,
    path,
    template,
    written: lines?.[section.line - 1]?.text ?? heading,
    fields,
    state,
    date: dateIn(heading) ?? dateIn(dateField?.value ?? "") ?? dateIn(textOf(section)),
    closed,
    open: !closed && (template.role !== "log" || !/^(COMPLETE|ABANDONED|$)/.test(state ?? "")),
    citations: linesIn(section).flatMap((line) => citationsIn(lines?.[line.number - 1] ?? line)),
  }
}

/** How often the entry says that its lesson came up. */
export const countIn = ({ fields }: Entry, label: string): number =>
  Number(/^\W*(\d+)(?![\d-])/.exec(fields.get(label)?.value ?? "")?.[1] ?? 0)

export const siteOf = ({ path, line }: { readonly path: string; readonly line: number }): string => `${path}:${line}`
