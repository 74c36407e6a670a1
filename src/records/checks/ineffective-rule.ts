import * as Effect from "effect/Effect"
import { memoize } from "../../../base/memoize.js"
import { PROJECT_RULES } from "../../../base/our-files.js"
import { counted, listed, shellQuoted } from "../../../base/wording.js"
import { Git } from "../../../services/git/git.js"
import type { Rule } from "../../../steps/load/rule.js"
import type { Check, Draft } from "../../../steps/scan/check.js"
import type { DoctorInput } from "../input.js"

/** The files that a rule matches, each with the rule that decides it. */
type Matches = Array<{ readonly path: string; readonly winner: Rule | undefined }>

const adviceOn = (rule: Rule, matches: Matches): Draft | undefined => {
  const about = { path: PROJECT_RULES, target: rule.glob }
  const [first] = matches
  // Only a note: a deleting rule matches nothing once its work is done.
  if (!first)
    return {
      ...about,
      message: `the rule ${rule.glob} matches nothing that git lists`,
      fix: "globs start at the repository's root, and a folder's ends in /",
    }
  // A frozen rule freezes even where it loses.
  if (rule.frozen || matches.some(({ winner }) => winner === rule)) return undefined
  const winners = new Set(matches.map(({ winner }) => winner?.ref ?? "a protected name"))
  return {
    ...about,
    severity: "warning",
    message: `the rule ${rule.glob} matches ${counted(matches.length, "file")}, and always loses to ${listed([...winners])}`,
    fix: `see dochygiene explain ${shellQuoted(first.path)}`,
  }
}

export const ineffectiveRule: Check<DoctorInput> = {
  id: "ineffective-rule",
  category: "lifecycle",
  severity: "info",
  class: "advisory",
  commands: ["doctor"],
  claim: "Each of the project's rules matches a file, and decides at least one.",
  run: ({ rulebook, governance }) =>
    Effect.gen(function* () {
      // Global rules are written for every repository, so most match nothing in any one.
      const rules = rulebook.rules.filter(({ source }) => source === "project")
      if (rules.length === 0) return { findings: [], status: "n/a", detail: "the project has no rules of its own" }
      const { index, untracked } = yield* (yield* Git).list
      const paths = [...index.keys(), ...untracked].sort()
      const matchesOf = memoize((_rule: Rule): Matches => [])
      for (const path of paths) {
        for (const rule of new Set(governance.rulesFor(path).filter(({ source }) => source === "project"))) {
          const standing = governance.standing(path)
          matchesOf(rule).push({ path, winner: standing.kind === "free" ? undefined : standing.rule })
        }
      }
      return {
        findings: rules.flatMap((rule) => adviceOn(rule, matchesOf(rule)) ?? []),
        detail: `${counted(rules.length, "project rule")} against ${counted(paths.length, "file")}`,
      }
    }),
}
