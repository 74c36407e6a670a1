/** Step 5: only what a person confirmed is saved. */
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { Refused } from "../../base/refused.js"
import { counted, printable, shellQuoted } from "../../base/wording.js"
import { Prompt } from "../../services/prompt/prompt.js"
import type { Adoption } from "./adoption.js"
import type { RuleProposal } from "./proposal.js"

export interface Offer {
  readonly proposals: ReadonlyArray<RuleProposal>
  readonly adoptions: ReadonlyArray<Adoption>
}

export interface CalibrateOptions {
  /** The globs of the proposals to save, each exactly as proposed. */
  readonly confirm?: ReadonlyArray<string>
  /** The ids of the adoptions to apply. */
  readonly adopt?: ReadonlyArray<string>
  /** Save to the user's rulebook, for every repository. */
  readonly global?: boolean
  /** The offer in full, which a person is shown before the checklist. */
  readonly describe?: (offer: Offer) => string
}

const CANCELLED = new Refused({ why: "Cancelled. Nothing was saved." })

const ticked = (
  prompt: Prompt["Type"],
  offer: Offer,
  describe: CalibrateOptions["describe"],
): Effect.Effect<ReadonlyArray<string>, Refused> =>
  Effect.gen(function* () {
    if (describe) yield* Effect.logInfo(describe(offer))
    const choice = (value: string, { why, question }: RuleProposal) => ({
      value,
      label: printable(value),
      hint: printable(question ?? why),
    })
    const groups = [
      ["Rules", offer.proposals.map((proposal) => choice(proposal.rule.glob, proposal))],
      ["Conventions", offer.adoptions.map((adoption) => choice(adoption.id, adoption))],
    ] as const
    const answer = yield* prompt.checklist(
      "Tick what to save.",
      groups.filter(([, choices]) => choices.length > 0),
      [],
    )
    return answer ?? (yield* CANCELLED)
  })

/** What the options name or, if they name nothing, what a person ticks. */
export const chosenFrom = (
  offer: Offer,
  { confirm = [], adopt = [], global, describe }: CalibrateOptions,
): Effect.Effect<Offer, Refused> =>
  Effect.gen(function* () {
    const prompt = Option.getOrUndefined(Option.filter(yield* Effect.serviceOption(Prompt), (each) => each.interactive))
    const asks = prompt && confirm.length + adopt.length === 0 && offer.proposals.length + offer.adoptions.length > 0
    const answer = asks ? yield* ticked(prompt, offer, describe) : undefined
    const adoptions = offer.adoptions.filter(({ id }) => (answer ?? adopt).includes(id))
    const proposals = offer.proposals.filter(({ rule }) => (answer ?? confirm).includes(rule.glob))
    for (const glob of confirm.filter((each) => !proposals.some(({ rule }) => rule.glob === each)))
      yield* Effect.logWarning(`--confirm ${shellQuoted(glob)} is not the glob of a proposal, so it is not saved.`)
    for (const id of adopt.filter((each) => !adoptions.some((adoption) => adoption.id === each)))
      yield* Effect.logWarning(`--adopt ${shellQuoted(id)} is not on offer, so it is not applied.`)

    const globs = [...proposals, ...adoptions].map(({ rule }) => rule.glob)
    const twice = globs.find((glob, at) => globs.indexOf(glob) < at)
    if (twice)
      return yield* new Refused({ why: `Two rules for ${twice} were chosen, and only one could hold. Choose one.` })
    if (global && prompt && proposals.length > 0) {
      const sure = yield* prompt.choose(`Apply ${counted(proposals.length, "rule")} to every repository of yours?`, [
        { value: "no", label: "No" },
        { value: "yes", label: "Yes, in all of them" },
      ])
      if (sure !== "yes") return yield* CANCELLED
    }
    return { proposals, adoptions }
  })
