import { withoutCode } from "./sinks/lines.js"

/** What a line tells an agent about one piece of code. */
export interface Directive {
  readonly subject: string
  readonly force: "bans" | "demands" | "prefers"
}

const BANS = /\b(never|must not|mustn['’]t|don['’]t|do not|avoid|no longer|forbid\w*|banned)\b/i
const DEMANDS = /\b(always|must)\b/i
const PREFERS = /\b(prefer|require[ds]?)\b/i

const CLAUSE_END = /[;.!?]\s+|\s[–—]\s|(?:,|\sand|\sbut)\s+(?=(?:never|always|prefer|use|call|do not|don['’]t)\s)/i
const ALTERNATIVE = /(?:\s(?:instead of|rather than)|(?<=`) over|, not) `[^`]*`/gi
const HISTORY = /\bSUPERSEDED\b|\b[Ss]uperseded by\b/

const forceOf = (text: string): Directive["force"] | undefined => {
  const words = withoutCode(text)
  if (BANS.test(words)) return "bans"
  if (DEMANDS.test(words)) return "demands"
  return PREFERS.test(words) ? "prefers" : undefined
}

const subjectsIn = (text: string): Array<string> =>
  [...text.replace(ALTERNATIVE, "").matchAll(/`([^`]*)`/g)]
    .map(([, code = ""]) => code)
    .filter((code) => /^\S{3,60}$/.test(code))

/** Clause by clause, so that "never `a`; use `b`" does not ban `b`. Struck and superseded text says nothing. */
export const directivesIn = (line: string): Array<Directive> => {
  if (!line.includes("`") || HISTORY.test(line)) return []
  const text = line.replace(/~~[^~]*~~/g, "")
  const overall = forceOf(text)
  if (!overall) return []
  // A span with a space is no subject, and could hold what ends a clause.
  const clauses = text.replace(/`[^`]*`/g, (span) => (/\s/.test(span) ? "…" : span)).split(CLAUSE_END)
  const own = clauses.flatMap((clause) => {
    const force = forceOf(clause)
    return force ? subjectsIn(clause).map((subject) => ({ subject, force })) : []
  })
  if (own.length > 0) return own
  // As in "`moment` is huge. Never import it."
  const last = clauses.findIndex((clause) => forceOf(clause) === overall)
  return subjectsIn(clauses.slice(0, last).join(" ")).map((subject) => ({ subject, force: overall }))
}
