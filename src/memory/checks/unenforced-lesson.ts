import { memoize } from "../../../base/memoize.js"
import { counted } from "../../../base/wording.js"
import { at, filesCitedBy, isLesson, lacking, type MemoryDraft, type MemoryInput, memoryCheck } from "../audit.js"
import { directivesIn } from "../directives.js"
import { dependenciesIn, enforcementIn } from "../evidence/enforcers.js"
import { hooksIn } from "../evidence/hooks.js"
import { type Entry, linesIn } from "../sinks/entry.js"
import { withoutCode } from "../sinks/lines.js"

const IDENTIFIER = /^(?!(ai|\.claude|docs)\/)(?=.*[a-z])[@$\w][\w@$./:-]*(\(\))?$/
const USE = /\b(import|requir|call|us(e|ing)\b|fetch)/i

/** The first line that bans or demands something a program could look for. */
const ruleIn = (
  entry: Entry,
  evidence: MemoryInput["evidence"],
): { readonly text: string; readonly subjects: ReadonlyArray<string> } | undefined => {
  const files = filesCitedBy(entry, evidence).map(({ written }) => written)
  for (const { text } of linesIn(entry)) {
    const subjects = directivesIn(text)
      .filter(({ force, subject }) => force !== "prefers" && IDENTIFIER.test(subject) && !files.includes(subject))
      .map(({ subject }) => subject)
    if (subjects.length > 0) return { text, subjects: [...new Set(subjects)].slice(0, 2) }
  }
  return undefined
}

export const unenforcedLesson = memoryCheck({
  id: "unenforced-lesson",
  code: "KN-26",
  category: "stale",
  severity: "warning",
  claim: "Whatever code an open lesson bans or demands is named by a lint rule, a hook, a CI step or a test.",
  find: ({ entries, evidence, snapshot }) => {
    const hooked = memoize(() => hooksIn(snapshot))
    const enforced = memoize(() => enforcementIn(snapshot, hooked().hooks))
    const depended = memoize(() => dependenciesIn(snapshot))
    const rules = entries.filter(isLesson).flatMap((entry) => {
      const rule = ruleIn(entry, evidence)
      return rule ? [{ entry, ...rule }] : []
    })
    const findings = rules.flatMap(({ entry, text, subjects }): Array<MemoryDraft> => {
      const unnamed = subjects.filter((subject) => !enforced()(subject.replace(/\(\)$/, "")))
      if (unnamed.length === 0) return []
      const matchable = USE.test(withoutCode(text)) && unnamed.some((name) => name.endsWith("()") || depended()(name))
      return [
        {
          ...at(entry),
          verdict: matchable ? "candidate" : "unconfirmed",
          target: unnamed[0],
          message: `no lint rule, hook, CI step or test names ${unnamed.join(" or ")}`,
          cause: `nothing checks ${unnamed[0]}`,
          fix: "add a lint rule or a test that fails on a violation, and point to it from the entry",
        },
      ]
    })
    // A hook that was not read may be what enforces one of these.
    const unread = findings.length > 0 ? hooked().unread : []
    return { findings, ...lacking(unread, counted(rules.length, "checkable lesson")) }
  },
})
