/** A document in brief, for a model: its start, its end and its headings. */
import { counted } from "../../base/wording.js"
import { sha256 } from "../../repository/snapshot/observe.js"
import type { Snapshot } from "../../repository/snapshot/snapshot.js"

const HEADING_CHARACTERS = 50
const BETWEEN = " | "

/** The same however the file was saved. */
export const plainTextOf = (snapshot: Snapshot, path: string): string =>
  (snapshot.text(path) ?? "").replace(/^\uFEFF/, "").replaceAll("\r\n", "\n")

/** Stands for the whole of some documents, whatever part of them is shown. */
export const digestOf = (snapshot: Snapshot, paths: ReadonlyArray<string>): string =>
  sha256(JSON.stringify(paths.map((path) => [path, plainTextOf(snapshot, path)])))

/** Half of a surrogate pair is not valid text, and some servers refuse it. */
const piece = (text: string, start: number, end?: number): string =>
  text.slice(start, end).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "")

/** About `length` characters of a line, from a little before `at`. */
export const around = (line: string, at: number, length: number): string => {
  const start = Math.max(0, Math.min(at - Math.floor(length / 3), line.length - length))
  return `${start > 0 ? "…" : ""}${piece(line, start, start + length)}${start + length < line.length ? "…" : ""}`
}

/** The start says what a document is, and the end how it turned out. */
export const cut = (text: string, limit: number): string => {
  if (text.length <= limit) return text
  const head = Math.ceil((limit * 2) / 3)
  return `${piece(text, 0, head)}\n[dochygiene cut ${counted(text.length - limit, "character")}]\n${piece(text, head - limit)}`
}

/** The headings under the title, as many levels of them as fit. Of one level that is too long, both ends. */
export const headingsOf = (snapshot: Snapshot, path: string, limit: number): string | undefined => {
  const headings = (snapshot.facts(path)?.headings ?? []).filter(({ nested }) => !nested).slice(1)
  const downTo = (depth: number): Array<string> =>
    headings.filter((heading) => heading.depth <= depth).map(({ text }) => around(text, 0, HEADING_CHARACTERS))
  const levels = [6, 5, 4, 3, 2, 1].map(downTo).filter((level) => level.length > 0)
  const level = levels.find((each) => each.join(BETWEEN).length <= limit) ?? levels.at(-1)
  if (!level) return undefined
  const whole = level.join(BETWEEN)
  if (whole.length <= limit) return whole
  const [start, end] = [piece(whole, 0, limit / 2), piece(whole, -limit / 2)]
  return [...start.split(BETWEEN).slice(0, -1), "…", ...end.split(BETWEEN).slice(1)].join(BETWEEN)
}
