import { counted } from "../../../base/wording.js"
import { at, filesCitedBy, isLesson, type MemoryDraft, type MemoryInput, memoryCheck } from "../audit.js"
import { countIn, type Entry, textOf } from "../sinks/entry.js"
import { withoutCode } from "../sinks/lines.js"

const UNIVERSAL =
  /(?<![\w/-])(always|never|every|(?<!\b(?:at|after|not) )all|must|no one|nothing|everywhere)(?![\w/-])/i

/** One incident is enough where the damage cannot be undone. */
const SAFETY =
  /\b(delet|secret|credential|migrat|irreversib|payment|tenant|backup|restor|wip(e|ing)|purg|leak|(drop(s|ped|ping)?|prod|production|money|security)\b|force[- ]push|rm -rf)/i

/** These say where a lesson comes from, and not what it teaches. */
const BOOKKEEPING = ["status", "source", "where", "seen", "repeated", "scope", "date"]

const universalIn = ({ heading, body, fields }: Entry): string | undefined => {
  const bookkeeping = BOOKKEEPING.map((label) => fields.get(label)?.line)
  const opening = body.filter((line) => line.text.trim() !== "" && !bookkeeping.includes(line)).slice(0, 3)
  return UNIVERSAL.exec(withoutCode([heading, ...opening.map(({ text }) => text)].join("\n")))?.[0].toLowerCase()
}

const casesOf = (entry: Entry, evidence: MemoryInput["evidence"]): number => {
  const places = new Set(filesCitedBy(entry, evidence).map(({ path, line }) => `${path}:${line}`))
  return Math.max(places.size, countIn(entry, "seen"), countIn(entry, "repeated"))
}

export const oneCaseUniversal = memoryCheck({
  id: "one-case-universal",
  code: "KN-25",
  category: "stale",
  severity: "info",
  claim: "No open lesson makes a universal rule of one case, unless it is about safety.",
  find: ({ entries, evidence }) => {
    const lessons = entries.filter(isLesson)
    const findings = lessons.flatMap((entry): Array<MemoryDraft> => {
      const word = universalIn(entry)
      if (!word || casesOf(entry, evidence) > 1 || SAFETY.test(textOf(entry))) return []
      const fix = "say where it applies, or cite a second case"
      return [{ ...at(entry), verdict: "unconfirmed", message: `says "${word}" on the strength of one case`, fix }]
    })
    return { findings, detail: counted(lessons.length, "lesson") }
  },
})
