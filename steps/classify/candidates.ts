/** Which documents a model is asked to classify, and in which requests. */

import { isChangelog } from "../../repository/documents/place.js"
import { referrersOf } from "../../repository/links/referrers.js"
import { isAboutLifetime } from "../scan/finding.js"
import type { Item, Scan } from "../scan/scan.js"
import type { Survey } from "../scan/survey.js"
import { BLOAT, groundToDelete, mayRewrite } from "./bounds.js"
import { type Candidate, contentOf, documentsOf, dossierOf, repetitionIn } from "./dossier.js"

export const BATCH_CHARACTERS = 60_000
const BATCH_CANDIDATES = 30

export interface Question {
  readonly candidate: Candidate
  /** What it is known by in a recording and in the cache. */
  readonly content: unknown
}

/** No rewrite gives an orphan a referrer, and length is a fault only in a text that repeats itself. */
const callsForRewrite = (survey: Survey, item: Item): boolean =>
  item.signals.some(({ check }) => check === "duplicate" || !BLOAT.has(check)) ||
  repetitionIn(survey, item) !== undefined

const allowedFor = (survey: Survey, item: Item): Candidate["allowed"] => {
  // What is over is not worth rewriting, and a changelog is history.
  const over =
    survey.lifecycle.units.has(item.path) ||
    item.signals.some(({ check }) => check === "finished") ||
    isChangelog(item.path)
  const faults = { ...item, signals: item.signals.filter((signal) => !isAboutLifetime(signal)) }
  return [
    "keep",
    ...(groundToDelete(survey, item) ? (["delete", "extract-then-delete"] as const) : []),
    ...(!over && callsForRewrite(survey, faults) && mayRewrite(survey, item) ? (["rewrite"] as const) : []),
  ]
}

/** The items that a verdict could change. What may be deleted comes first, in case the cap on calls is reached. */
export const questionsOf = ({ survey, shortlist }: Scan): Array<Question> => {
  const items = shortlist
    .map((item) => ({ ...item, allowed: allowedFor(survey, item) }))
    .filter(({ path, allowed }) => allowed.length > 1 && documentsOf(survey, path).length > 0)
  const referrers = referrersOf(
    survey.resolver,
    items.map(({ path }) => ({ path, files: survey.lifecycle.units.get(path)?.files ?? [path] })),
  )
  return items
    .sort((a, b) => Number(b.allowed.includes("delete")) - Number(a.allowed.includes("delete")))
    .map((item) => {
      const candidate = dossierOf(survey, item, item.allowed, referrers(item.path).length)
      return { candidate, content: contentOf(survey, item, candidate) }
    })
}

/** In order, with each batch as full as the limits allow. The count nearly always decides, so wording seldom does. */
export const batched = <A extends { readonly candidate: unknown }>(questions: ReadonlyArray<A>): Array<Array<A>> => {
  const batches: Array<Array<A>> = []
  let room = 0
  for (const question of questions) {
    const size = JSON.stringify(question.candidate).length
    const last = batches.at(-1)
    if (last && size <= room && last.length < BATCH_CANDIDATES) last.push(question)
    else {
      batches.push([question])
      room = BATCH_CHARACTERS
    }
    room -= size
  }
  return batches
}
