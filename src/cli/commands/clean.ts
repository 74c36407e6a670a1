import * as Effect from "effect/Effect"
import { clean } from "../../hygiene/clean.js"
import { outcomeReport } from "../../reporters/outcome.js"
import { command, TEXT_OR_JSON } from "../command.js"
import { CLEAN_FLAGS } from "../flags.js"
import { MODEL_FLAGS, VAULT_FLAG, withModel, withVault } from "../model.js"

export default command({
  description:
    "Applies the last check's auto entries and those that you confirm, each verified again, as one commit that undo reverses.\nIn a terminal it shows a checklist first.",
  examples: ["clean --dry-run", "clean --confirm 'docs/plans/**'"],
  flags: { ...CLEAN_FLAGS, ...MODEL_FLAGS, ...VAULT_FLAG },
  formats: TEXT_OR_JSON,
  run: ({ flags, format, view }) =>
    clean({
      confirm: flags.confirm,
      archive: flags.archive,
      dryRun: flags["dry-run"],
      commit: !flags["no-commit"],
    }).pipe(
      withModel(flags),
      withVault(flags),
      Effect.map((outcome) => ({ text: outcomeReport(outcome, format, view) })),
    ),
})
