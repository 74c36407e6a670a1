/** A document as sections: what the index, search, lint and a split all go by. */

import { nameOf } from "../../base/paths.js"
import type { Snapshot } from "../../repository/snapshot/snapshot.js"
import type { Facts, Heading } from "../../services/markdown/facts.js"

/** Lines count from 1, and both ends are included. */
export interface Range {
  readonly start: number
  readonly end: number
}

export interface Section extends Range {
  readonly heading: Heading
  /** The heading with its markup, which is what keys are made of. */
  readonly written: string
  readonly id: string | null
  readonly key: string
}

export interface Outline {
  readonly path: string
  /** Empty when the document has none. */
  readonly title: string
  /** Each with its line ending, so that they join up to the text. */
  readonly lines: ReadonlyArray<string>
  /** Absent for a document past the parser's limits. */
  readonly facts: Facts | undefined
  readonly headings: ReadonlyArray<Heading>
  /** What stands above the first section; it may hold no line. */
  readonly preface: Range
  readonly sections: ReadonlyArray<Section>
}

export const KEY_SEPARATOR = " :: "
export const KEY_LENGTH = 110

export const linesOf = (text: string): Array<string> => text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? []

export const sizeOf = ({ start, end }: Range): number => end - start + 1

export const textIn = ({ lines }: Outline, { start, end }: Range): string => lines.slice(start - 1, end).join("")

/** A lone space is not matched: it needs no change, and prose is full of them. */
export const oneLine = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, " ").trim()

/** Never between the halves of a surrogate pair. */
export const cut = (text: string, length: number): string =>
  text
    .slice(0, length)
    .replace(/\p{Cs}$/u, "")
    .trim()

export const titleOrName = ({ title, path }: Outline): string => title || nameOf(path)

/** `F12`, or a range such as `O1-O5`. */
export const idOf = (heading: string): string | null =>
  /^[A-Z]{1,4}\d{1,4}(?:[-–][A-Z]{0,4}\d{1,4})?(?![\p{L}\p{N}])/u.exec(heading)?.[0] ?? null

/** Each heading with the lines up to the next of them. */
export const rangesOf = (headings: ReadonlyArray<Heading>, last: number): Array<Range & { heading: Heading }> =>
  headings.map((heading, at) => ({ heading, start: heading.line, end: (headings[at + 1]?.line ?? last + 1) - 1 }))

export const outlineOf = (snapshot: Snapshot, path: string, depth = 2): Outline => {
  const [lines, facts] = [linesOf(snapshot.text(path) ?? ""), snapshot.facts(path)]
  const headings = (facts?.headings ?? []).filter(({ nested }) => !nested)
  const h1 = facts?.headings.find((heading) => heading.depth === 1)
  const seen = new Map<string, number>()
  const starts = headings.filter((heading) => heading.depth === depth && heading !== h1)
  const sections = rangesOf(starts, lines.length).map((range): Section => {
    const written = range.heading.written ?? (range.heading.lastLine ? oneLine(range.heading.text) : range.heading.text)
    const id = idOf(written)
    const name = id ?? cut(written, KEY_LENGTH)
    let [unique, count] = [name, seen.get(name) ?? 1]
    while (seen.has(unique)) unique = `${name} #${++count}`
    seen.set(unique, 1).set(name, count)
    return { ...range, written, id, key: path + KEY_SEPARATOR + unique }
  })
  const title = h1?.text ?? facts?.frontMatter.title
  return {
    path,
    title: typeof title === "string" ? oneLine(title) : "",
    lines,
    facts,
    headings,
    preface: { start: 1, end: (sections[0]?.start ?? lines.length + 1) - 1 },
    sections,
  }
}

/** A document with no H2 is divided at its other H1s, or else at the highest level that it has. */
export const outlineToSplit = (snapshot: Snapshot, path: string): Outline => {
  const usual = outlineOf(snapshot, path)
  const depths = usual.headings.map(({ depth }) => depth).sort((a, b) => a - b)
  const depth = depths[depths[0] === 1 ? 1 : 0]
  return usual.sections.length > 0 || depth === undefined ? usual : outlineOf(snapshot, path, depth)
}
