import * as Effect from "effect/Effect"
import { findingsOf } from "../../../steps/finalize/report.js"
import { check } from "../../hygiene/check.js"
import { sweep } from "../../hygiene/clean.js"
import { outcomeReport } from "../../reporters/outcome.js"
import { command, TEXT_OR_JSON } from "../command.js"
import { CHECK_FLAGS, CLEAN_FLAGS, exitFor } from "../flags.js"
import { MODEL_FLAGS, VAULT_FLAG, withModel, withVault } from "../model.js"

export default command({
  description: "Runs check and then clean, and prints clean's result.",
  examples: ["sweep", "sweep --category stale --no-commit"],
  flags: {
    ...CHECK_FLAGS,
    "fail-on": { ...CHECK_FLAGS["fail-on"], help: "Exit 1 if a finding this severe remains (default: never)" },
    ...CLEAN_FLAGS,
    ...MODEL_FLAGS,
    ...VAULT_FLAG,
  },
  formats: TEXT_OR_JSON,
  run: ({ flags, format, view }) =>
    Effect.gen(function* () {
      const { scope, category, confirm, "fail-on": failOn = "never" } = flags
      const outcome = yield* sweep({
        scope,
        category,
        confirm,
        dryRun: flags["dry-run"],
        commit: !flags["no-commit"],
      }).pipe(withModel(flags), withVault(flags))
      // Without the model: the run has landed, and must not end by waiting for answers.
      const remaining = failOn === "never" ? [] : findingsOf(yield* check({ scope, category }))
      return { text: outcomeReport(outcome, format, view), exit: exitFor(remaining, failOn) }
    }),
})
