import { counted } from "../../../base/wording.js"
import { at, filesCitedBy, type MemoryDraft, type MemoryInput, memoryCheck } from "../audit.js"
import { type Entry, textOf } from "../sinks/entry.js"

const SOURCE_FIELD =
  /^(sources?|where|evidence|from|origin|files|seen in|occurrences|implementations|cited at|made by)$/

/** A web address, the user on a day, a pull request or issue by its number, or a commit by its id. */
const SOURCE_IN_PROSE =
  /https?:\/\/\S|\buser\b.{0,20}20\d\d\D\d\d\D\d\d|\b(PR|MR|pull request|issue|ticket)s?\W{0,3}([a-z]+-)?\d|\bcommits?\W{1,3}[\da-f]{6,}\b/i

const hasSource = (entry: Entry, evidence: MemoryInput["evidence"]): boolean =>
  [...entry.fields].some(([label, { value }]) => SOURCE_FIELD.test(label) && value !== "") ||
  filesCitedBy(entry, evidence).length > 0 ||
  SOURCE_IN_PROSE.test(textOf(entry))

export const missingProvenance = memoryCheck({
  id: "missing-provenance",
  code: "KN-23",
  category: "stale",
  severity: "warning",
  claim: "Every open memory entry has a date and a source.",
  find: ({ entries, evidence }) => {
    const judged = entries.filter(({ template }) => template.role !== "log")
    const findings = judged.flatMap((entry): Array<MemoryDraft> => {
      const { date } = entry
      const [dated, sourced] = [date?.timeMs !== undefined, hasSource(entry, evidence)]
      if (dated && sourced) return []
      const lacks = [...(dated ? [] : ["date"]), ...(sourced ? [] : ["source"])]
      const cause = `no ${lacks.join(" and no ")}`
      const remedies = [
        ...(dated ? [] : ["put the date in the heading, as YYYY-MM-DD"]),
        ...(sourced ? [] : ['add a Source line: a file and line, a commit, a pull request or "user, <date>"']),
      ]
      return [
        {
          ...at(entry),
          ...(sourced ? { severity: "info" } : {}),
          verdict: "candidate",
          message: `has ${cause}${date?.problem ? `: ${date.written} ${date.problem}` : ""}`,
          cause,
          fix: remedies.join("; "),
        },
      ]
    })
    return { findings, detail: counted(judged.length, "open entry", "open entries") }
  },
})
