import * as Effect from "effect/Effect"
import { undo } from "../../hygiene/runs.js"
import { outcomeReport } from "../../reporters/outcome.js"
import { command, TEXT_OR_JSON } from "../command.js"
import { DRY_RUN, NO_COMMIT } from "../flags.js"

export default command({
  operands: ["[RUN]"],
  description:
    "Reverses a run, by default the last on this branch: tracked, dirty and untracked files come back as they were.\nA committed run is reversed by a new commit. It refuses rather than overwrite later work.",
  examples: ["undo", "undo 3-9f2c1a --dry-run"],
  flags: { ...DRY_RUN, ...NO_COMMIT },
  formats: TEXT_OR_JSON,
  run: ({ operands: [run], flags, format, view }) =>
    undo({ run, dryRun: flags["dry-run"], commit: !flags["no-commit"] }).pipe(
      Effect.map((outcome) => ({ text: outcomeReport(outcome, format, view) })),
    ),
})
