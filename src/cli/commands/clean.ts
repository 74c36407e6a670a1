import * as Effect from "effect/Effect"
import { clean } from "../../hygiene/clean.js"
import { outcomeReport } from "../../reporters/outcome.js"
import { command, TEXT_OR_JSON } from "../command.js"
import { CLEAN_FLAGS } from "../flags.js"
import { MODEL_FLAGS, VAULT_FLAG, withModel, withVault } from "../model.js"

export default command({
  description:
    "Deletes and repairs what the last check offered, as one commit that undo reverses. Each is verified again first.\nIn a terminal you tick what goes. Elsewhere it takes what is proven, and what --confirm names.",
  whenMisused: "To name what goes: --confirm GLOB. ",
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
