import * as Effect from "effect/Effect"
import { type AddedRule, addRule } from "../../hygiene/add-rule.js"
import { addedRuleText } from "../../reporters/added-rule.js"
import { asJson, type View } from "../../reporters/layout.js"
import { command, type Output, TEXT_OR_JSON } from "../command.js"
import { warnOf } from "../log.js"

export const NOTE_FLAG = { note: { value: "TEXT", help: "Say why, in the rule" } } as const

export const showAdded =
  (format: "text" | "json", view: View) =>
  (result: AddedRule): Effect.Effect<Output> =>
    Effect.as(warnOf(result.warnings, view), { text: format === "json" ? asJson(result) : addedRuleText(result) })

export default command({
  operands: ["GLOB"],
  description:
    "Adds a keep rule to the project's rulebook. What it matches is still checked, and is never offered for deletion.",
  examples: ["keep docs/plans/2030-01-31-search.md", "keep docs/decisions/ --frozen"],
  flags: { frozen: { help: "Never edit it either, whatever other rules say" }, ...NOTE_FLAG },
  formats: TEXT_OR_JSON,
  run: ({ operands: [glob = ""], flags, format, view }) =>
    Effect.flatMap(
      addRule({ glob, lifetime: "keep", frozen: flags.frozen || undefined, note: flags.note }),
      showAdded(format, view),
    ),
})
