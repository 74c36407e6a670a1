import * as Effect from "effect/Effect"
import { namedPath } from "../../hygiene/named-path.js"
import { rm } from "../../hygiene/rm-mv.js"
import { outcomeReport } from "../../reporters/outcome.js"
import { command, TEXT_OR_JSON } from "../command.js"
import { STAGING_FLAGS } from "../flags.js"

export default command({
  operands: ["PATH…"],
  description:
    "Deletes files and folders, with a backup for undo. Links to them become permalinks or plain text. Git-ignored files stay.",
  examples: ["rm docs/old-design.md specs/001-login", "rm notes/ --dry-run"],
  flags: STAGING_FLAGS,
  formats: TEXT_OR_JSON,
  run: ({ operands, flags, format, view }) =>
    Effect.gen(function* () {
      const paths = yield* Effect.forEach(operands, (path) => namedPath(path))
      return { text: outcomeReport(yield* rm(paths, { commit: flags.commit, dryRun: flags["dry-run"] }), format, view) }
    }),
})
