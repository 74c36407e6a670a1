import { deletes, type Rule, type RuleSpec } from "../../steps/load/rule.js"
import { sampleOf } from "./clusters.js"
import type { Trial } from "./trial.js"

const SHOWN = 5

/** Step 4: all that a person sees of a rule before it is saved. */
export interface RuleProposal {
  readonly rule: RuleSpec
  readonly matches: { readonly total: number; readonly sample: ReadonlyArray<string> }
  readonly near_misses: ReadonlyArray<string>
  /** The best that a deletion under it can get; `none` for a rule that deletes nothing. */
  readonly tier: "auto" | "confirm" | "none"
  readonly why: string
  readonly origin: "shipped" | "shape" | "model" | "convention"
  /** Set when the model could not tell what the files are for. */
  readonly question?: string
  /** The rules that it would take files from. */
  readonly overrides: ReadonlyArray<string>
  /** Saved with the rule, in the rulebook's `spare` list. */
  readonly spare: ReadonlyArray<string>
}

const tierUnder = (rule: RuleSpec): RuleProposal["tier"] => {
  if (!deletes(rule)) return "none"
  return rule.always_confirm || rule.served_when !== undefined ? "confirm" : "auto"
}

export const proposalOf = (
  { rule, units, nearMisses, overrides, spare }: Trial,
  account: Pick<RuleProposal, "origin" | "why" | "question">,
): RuleProposal => ({
  rule,
  matches: { total: units.length, sample: sampleOf(units, SHOWN).map(({ path }) => path) },
  near_misses: nearMisses.slice(0, SHOWN),
  tier: tierUnder(rule),
  ...account,
  overrides,
  spare,
})

/** A loaded rule as it would be written, and as yet unconfirmed. */
export const specOf = ({
  ref: _ref,
  source: _source,
  pattern: _pattern,
  order: _order,
  spares: _spares,
  confirmed_by: _by,
  confirmed_on: _on,
  ...spec
}: Rule): RuleSpec => spec
