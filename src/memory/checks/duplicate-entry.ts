import { memoize } from "../../../base/memoize.js"
import { counted, listed } from "../../../base/wording.js"
import { at, type MemoryDraft, memoryCheck, quote } from "../audit.js"
import { nearCopies } from "../near-copies.js"
import { dateIn } from "../sinks/dates.js"
import { type Entry, siteOf, textOf } from "../sinks/entry.js"

const MIN_TITLE = 8
const MAX_QUOTES = 4

const titleOf = ({ heading }: Entry): string =>
  heading
    .replace(dateIn(heading)?.written ?? "", "")
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .trim()

/** For each entry, an earlier one that it repeats. */
const originalsOf = (entries: ReadonlyArray<Entry>): Array<Entry | undefined> => {
  const near = nearCopies(entries.map(textOf))
  const firstTitled = new Map<string, Entry>()
  return entries.map((entry, index) => {
    const title = titleOf(entry)
    const namesake = firstTitled.get(title)
    if (!namesake && title.length >= MIN_TITLE) firstTitled.set(title, entry)
    return namesake ?? entries[near[index] ?? -1]
  })
}

const draftOf = (entry: Entry, copies: ReadonlyArray<Entry>): MemoryDraft => {
  const title = titleOf(entry)
  const isNamesake = (copy: Entry): boolean => title.length >= MIN_TITLE && titleOf(copy) === title
  const [namesakes, similar] = [copies.filter(isNamesake), copies.filter((copy) => !isNamesake(copy))]
  return {
    ...at(entry),
    verdict: namesakes.length > 0 ? "candidate" : "judge",
    message: [
      ...(namesakes.length > 0 ? [`has the same heading as ${listed(namesakes.map(siteOf))}`] : []),
      ...(similar.length > 0 ? [`has nearly the same words as ${listed(similar.map(siteOf))}`] : []),
    ].join("; "),
    fix: "give one entry all the citations and sightings, and mark the rest SUPERSEDED by it",
    quotes: [entry, ...copies].slice(0, MAX_QUOTES).map((each) => quote(each.path, each.line, textOf(each))),
  }
}

export const duplicateEntry = memoryCheck({
  id: "duplicate-entry",
  code: "KN-21",
  category: "bloat",
  severity: "info",
  claim: "No two open memory entries have the same heading, or nearly the same words.",
  find: ({ peers, focus }) => {
    // Put last, the entry in focus is compared with all the others.
    const entries = focus?.open ? [...peers.filter((peer) => peer !== focus), focus] : peers
    const copiesOf = memoize((_original: Entry): Array<Entry> => [])
    originalsOf(entries).forEach((original, index) => {
      const copy = entries[index]
      if (!original || !copy) return
      if (!focus) copiesOf(original).push(copy)
      else if (copy === focus) copiesOf(focus).push(original)
    })
    return {
      findings: entries.filter((entry) => copiesOf(entry).length > 0).map((entry) => draftOf(entry, copiesOf(entry))),
      detail: counted(entries.length, "open entry", "open entries"),
    }
  },
})
