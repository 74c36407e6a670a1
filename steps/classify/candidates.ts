/** What is sent to a model for classification. */

import { joined } from "../../base/paths.js"
import { counted } from "../../base/wording.js"
import { isChangelog } from "../../repository/documents/place.js"
import { referrersOf } from "../../repository/links/referrers.js"
import { linesOf } from "../../repository/read/text-file.js"
import type { Finding } from "../scan/finding.js"
import { evidenceIn } from "../scan/finished/weights.js"
import type { Item, Scan } from "../scan/scan.js"
import type { Survey } from "../scan/survey.js"
import { groundToDelete, mayRewrite } from "./bounds.js"
import type { Verdict } from "./task.js"

export const TEXT_CHARACTERS = 6000
export const BATCH_CHARACTERS = 60_000
const BATCH_CANDIDATES = 20
const SIGNALS = 40
const PLANNED_FILES = 10
const LINE_CHARACTERS = 200

/** A directory's documents share one allowance, and each needs enough of it to say something. */
const DOCUMENTS_SHOWN = 8

export interface Candidate {
  readonly path: string
  readonly signals: ReadonlyArray<Finding>
  readonly signals_left_out?: number
  readonly allowed: ReadonlyArray<Verdict["action"]>
  readonly referrers: number
  /** What the built-in judge found for and against its work being over. */
  readonly evidence?: { readonly for: ReadonlyArray<string>; readonly against: ReadonlyArray<string> }
  /** The files that it set out to create, and whether each exists. */
  readonly creates?: Readonly<Record<string, boolean>>
  /** By number, the lines that signals point at, since the cut may have taken them. */
  readonly flagged_lines?: Readonly<Record<string, string>>
  readonly text: string
}

/** The start says what a document is, and the end how it turned out. */
export const cut = (text: string, limit: number): string => {
  if (text.length <= limit) return text
  const head = Math.ceil((limit * 2) / 3)
  // Half of a surrogate pair is not valid text, and some servers refuse it.
  const start = text.slice(0, head).replace(/[\ud800-\udbff]$/, "")
  const end = text.slice(head - limit).replace(/^[\udc00-\udfff]/, "")
  return `${start}\n\n[dochygiene cut ${counted(text.length - limit, "character")} here]\n\n${end}`
}

/** Only Markdown is ever sent. */
const documentsOf = ({ lifecycle, snapshot }: Survey, path: string): Array<string> =>
  (lifecycle.units.get(path)?.files ?? [path]).filter(snapshot.facts)

const textOf = (survey: Survey, { path, kind }: Item): string => {
  const text = (file: string): string =>
    (survey.snapshot.text(file) ?? "").replace(/^\uFEFF/, "").replaceAll("\r\n", "\n")
  if (kind === "file") return cut(text(path), TEXT_CHARACTERS)
  const documents = documentsOf(survey, path)
  const shown = documents.slice(0, DOCUMENTS_SHOWN)
  const more = documents.length - shown.length
  return [
    ...shown.map((file) => `[file ${file}]\n${cut(text(file), Math.floor(TEXT_CHARACTERS / shown.length))}`),
    ...(more > 0 ? [`[dochygiene cut ${counted(more, "more document")} here]`] : []),
  ].join("\n\n")
}

const evidenceOf = (
  survey: Survey,
  { path, signals }: Item,
): Pick<Candidate, "evidence" | "creates" | "flagged_lines"> => {
  const { snapshot } = survey
  const planned = documentsOf(survey, path).flatMap((file) => snapshot.facts(file)?.creates ?? [])
  const creates = planned
    .slice(0, PLANNED_FILES)
    .map((file) => [file, snapshot.locate(joined(file)) !== undefined] as const)
  const text = snapshot.text(path) ?? ""
  const lines = text.length > TEXT_CHARACTERS ? linesOf(text) : []
  const flagged = signals
    .slice(0, SIGNALS)
    .flatMap(({ line = 0 }) => (lines[line - 1] ? [[line, cut(lines[line - 1] ?? "", LINE_CHARACTERS)] as const] : []))
  const { signs, verdict } = survey.lifecycle.judged.get(path) ?? {}
  const said = (direction: 1 | -1): Array<string> =>
    signs ? evidenceIn(signs, direction).map((each) => each.text) : []
  return {
    evidence: verdict === "finished" || verdict === "unsure" ? { for: said(1), against: said(-1) } : undefined,
    creates: creates.length > 0 ? Object.fromEntries(creates) : undefined,
    flagged_lines: flagged.length > 0 ? Object.fromEntries(flagged) : undefined,
  }
}

const allowedFor = (survey: Survey, item: Item): Candidate["allowed"] => {
  // What is over is not worth rewriting.
  const governed = survey.lifecycle.units.has(item.path) || item.signals.some(({ check }) => check === "finished")
  // No rewrite gives an orphan a referrer, and a changelog is history.
  const flagged =
    !isChangelog(item.path) && item.signals.some(({ check }) => check !== "lifecycle" && check !== "orphan")
  return [
    "keep",
    ...(groundToDelete(survey, item) ? (["delete", "extract-then-delete"] as const) : []),
    ...(flagged && !governed && mayRewrite(survey, item) ? (["rewrite"] as const) : []),
  ]
}

/** The items that a verdict could change. What may be deleted comes first, in case the cap on calls is reached. */
export const candidatesOf = ({ survey, shortlist }: Scan): Array<Candidate> => {
  const items = shortlist
    .map((item) => ({ ...item, allowed: allowedFor(survey, item) }))
    .filter(({ path, allowed }) => allowed.length > 1 && documentsOf(survey, path).length > 0)
  const referrers = referrersOf(
    survey.resolver,
    items.map(({ path }) => ({ path, files: survey.lifecycle.units.get(path)?.files ?? [path] })),
  )
  return items
    .sort((a, b) => Number(b.allowed.includes("delete")) - Number(a.allowed.includes("delete")))
    .map((item) => ({
      path: item.path,
      signals: item.signals.slice(0, SIGNALS),
      signals_left_out: item.signals.length > SIGNALS ? item.signals.length - SIGNALS : undefined,
      allowed: item.allowed,
      referrers: referrers(item.path).length,
      ...evidenceOf(survey, item),
      text: textOf(survey, item),
    }))
}

/** In order, with each batch as full as the limits allow. */
export const batched = <A>(candidates: ReadonlyArray<A>): Array<Array<A>> => {
  const batches: Array<Array<A>> = []
  let room = 0
  for (const candidate of candidates) {
    const size = JSON.stringify(candidate).length
    const last = batches.at(-1)
    if (last && size <= room && last.length < BATCH_CANDIDATES) last.push(candidate)
    else {
      batches.push([candidate])
      room = BATCH_CHARACTERS
    }
    room -= size
  }
  return batches
}
