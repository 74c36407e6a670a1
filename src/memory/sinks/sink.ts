import type { Snapshot } from "../../../repository/snapshot/snapshot.js"
import type { Facts } from "../../../services/markdown/facts.js"
import type { Parse } from "../../../services/markdown/markdown.js"
import { isMarkdown } from "../../../services/markdown/markdown.js"
import type { Coverage } from "../../../steps/scan/finding.js"
import { type Entry, entryOf } from "./entry.js"
import { declaredFormat, type Format } from "./format.js"
import { linesOf, runawayFence } from "./lines.js"
import { divide } from "./sections.js"
import { ADDED, TEMPLATES, type Template } from "./templates.js"

export interface Sink {
  readonly path: string
  readonly template: Template
  readonly status: Coverage["status"]
  /** What kept it, or a part of it, from being read. Each is worded to follow its name. */
  readonly problems: ReadonlyArray<string>
  readonly format?: Format
  readonly entries: ReadonlyArray<Entry>
}

export const unread = (path: string, template: Template, problem: string): Sink => ({
  path,
  template,
  status: "blocked",
  problems: [problem],
  entries: [],
})

export const parseSink = (path: string, template: Template, text: string, facts: Facts, parse: Parse): Sink => {
  const fence = runawayFence(text, facts)
  if (fence)
    return unread(path, template, `has a code fence at line ${fence} that never closes, and hides what follows`)
  const lines = linesOf(text, facts, parse)
  const conflict = lines.find((line) => !line.fenced && line.text.startsWith("<<<<<<< "))
  if (conflict) return unread(path, template, `has an unresolved merge conflict at line ${conflict.number}`)

  const format = declaredFormat(lines, parse)
  const { sections, stray } = divide(lines, template, format)
  const problems = stray ? [`has text at line ${stray.number} that is in no entry; give it a dated heading`] : []

  return {
    path,
    template,
    status: stray && sections.length === 0 ? "blocked" : "checked",
    problems,
    format,
    entries: sections.map((section) => entryOf(section, { path, template, states: format?.states, lines })),
  }
}

const readSink = (snapshot: Snapshot, named: string, onDisk: (path: string) => boolean): Sink | undefined => {
  const template = TEMPLATES.get(named) ?? ADDED
  const { path = named, kind } = snapshot.locate(named) ?? {}
  if (kind === undefined) {
    if (snapshot.kinds.has(named)) return unread(named, template, "is a symlink that leads nowhere")
    if (onDisk(named)) return { ...unread(named, template, "is not listed by git, so it was not read"), status: "n/a" }
    return template === ADDED ? unread(named, template, "is named in the settings, and does not exist") : undefined
  }
  if (kind === "opaque") return unread(named, template, "lies outside this repository")
  if (kind === "directory" || !isMarkdown(path)) return unread(named, template, "is not a Markdown file")
  const { facts, problems } = snapshot.reading(path)
  if (!facts) return unread(named, template, problems[0] ?? "is not checked out")
  const sink = parseSink(named, template, snapshot.text(path) ?? "", facts, snapshot.parse)
  return { ...sink, problems: [...sink.problems, ...problems] }
}

/** The usual sinks that are present, then those that the settings add. A file under two names is read once. */
export const sinksIn = (
  snapshot: Snapshot,
  added: ReadonlyArray<string>,
  onDisk: (path: string) => boolean,
): Array<Sink> => {
  const names = [...TEMPLATES.keys(), ...added]
  const places = names.map((name) => snapshot.locate(name)?.path ?? name)
  return names
    .filter((_, at) => places.indexOf(places[at] ?? "") === at)
    .flatMap((name) => readSink(snapshot, name, onDisk) ?? [])
}
