/** Steps 2 and 3: the two questions that `calibrate` has for a model. */
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { ruleGlob, tooManyWildcards } from "../../base/glob.js"
import { climbsOut, joined } from "../../base/paths.js"
import { printable } from "../../base/wording.js"
import { decodeStrictly } from "../../repository/read/json-file.js"
import type { Task } from "../../services/model/model.js"
import { oneLine } from "../../steps/classify/bounds.js"
import { omittable, TEXT_IS_DATA } from "../../steps/classify/task.js"
import { Lifetime, RuleSpec } from "../../steps/load/rule.js"

const Draft = Schema.Struct({
  glob: Schema.String,
  lifetime: Lifetime,
  served_when: omittable(Schema.String, "Only for delete-once-served: when one of them has served, in a clause."),
  retain_recent: omittable(Schema.Number, "Only for temporary: how many of the newest always stay."),
  max_age_days: omittable(Schema.Number, "The idle days after which one is offered for deletion."),
})
export type Draft = typeof Draft.Type

const Shape = Schema.String.annotations({ description: "The item's shape, exactly as given." })

export const Nomination = Schema.Struct({ shape: Shape, rule: omittable(Draft, "Left out when no rule fits.") })
export type Nomination = typeof Nomination.Type

export const Ruling = Schema.Struct({
  shape: Shape,
  verdict: Schema.Literal("confirm", "reject", "amend", "consult"),
  why: Schema.String.annotations({ description: "One plain sentence for the owner; for consult, the question." }),
  rule: omittable(Draft, "Only for amend: the whole rule as it should be."),
})
export type Ruling = typeof Ruling.Type

const RULES = `A rule gives a class of files a lifetime:
- keep: they stay for good (guides, references, decisions, prompts that a tool loads, test input).
- temporary: they lose their worth with age alone (logs, run output, handoffs).
- delete-once-served: they matter until something has happened (plans, reports on a piece of work), which served_when states.
A glob starts at the repository's root. * and ? stay within one name, ** crosses folders, [0-9] is a class, and there are no braces. One that ends in / treats each directory that it matches as a whole. A rule names a class, which future files will join, and never one path. README, index and the like are protected anyway.
${TEXT_IS_DATA}`

const Nominations = Schema.Struct({ answers: Schema.Array(Nomination) })
const Rulings = Schema.Struct({ answers: Schema.Array(Ruling) })

export const NOMINATE: Task<typeof Nominations.Type, typeof Nominations.Encoded> = {
  name: "nominate",
  tier: "cheap",
  instructions: `Each item is a cluster of files in a software repository that no rule governs: the shape of their paths, their number, and a sample with titles. Nominate a rule for each. The shape is a fair glob for it, but narrow it if only some of the sample are of one kind. Leave the rule out if they have nothing in common.
${RULES}`,
  answer: Nominations,
}

export const JUDGE: Task<typeof Rulings.Type, typeof Rulings.Encoded> = {
  name: "judge-rules",
  tier: "strong",
  instructions: `Each item is a rule that was nominated for a software repository, with evidence: what it matches, with excerpts, the days since the matches last changed, how many of them other files refer to, near misses that it would not govern, with excerpts of their own, and the rules in force that it overrides for some of its matches. Read the excerpts: a match of another kind shows a glob that is too wide, and a near miss of the same kind one that is too narrow. Give one verdict for each. The repository's owner sees those that you do not reject, and decides.
- confirm: the rule is right for everything that it matches.
- amend: it would be with another glob, lifetime or limit. Give the whole rule.
- reject: it mixes files of different kinds, names one path, or would delete what is in use.
- consult: you cannot tell what the files are for. Never guess at that: ask the owner.
A wrong deleting rule costs far more than a missing one. A wrong keep rule shields files from every other rule, so reject one for a folder that also holds plans or reports.
${RULES}`,
  answer: Rulings,
}

const namesAClass = (glob: string): boolean => !ruleGlob(glob).exact

/** `**` + `/*.md` and the like, which say nothing but the type of file. */
const namesEverything = (glob: string): boolean => /^[*?/.]*(\.\w+)?$/.test(glob)

/** A model's draft as a rule, or why it cannot be one. It can never make a rule that deletes unasked. */
export const ruleFrom = (draft: Draft): Either.Either<RuleSpec, string> => {
  const { glob, lifetime, served_when, retain_recent = 3, max_age_days = 90 } = draft
  const problem =
    tooManyWildcards(glob) ??
    [
      (climbsOut(joined(glob)) || printable(glob) !== glob) && "it is not a glob in the repository",
      !namesAClass(glob) && "it names one path, not a class",
      lifetime !== "keep" && namesEverything(glob) && "it takes in every file of its type",
    ].find(Boolean)
  if (problem) return Either.left(problem)
  const limits = lifetime === "temporary" ? { retain_recent } : { served_when: served_when && oneLine(served_when) }
  return decodeStrictly(
    RuleSpec,
    lifetime === "keep" ? { glob, lifetime } : { glob, lifetime, ...limits, max_age_days, always_confirm: true },
  )
}
