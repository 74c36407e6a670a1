import { resolve } from "node:path"
import * as Effect from "effect/Effect"
import { Git } from "../../../../services/git/git.js"
import { validate } from "../../../docs/split/validate.js"
import { namedPath } from "../../../hygiene/named-path.js"
import { validationText } from "../../../reporters/docs.js"
import { asJson } from "../../../reporters/layout.js"
import { command, TEXT_OR_JSON } from "../../command.js"
import { STAGING_FLAGS } from "../../flags.js"
import { LAYOUT_FLAGS, optionsOf } from "./flags.js"

/** These files are only read, so they may lie outside the repository. */
const fileAt = (operand: string) =>
  Effect.orElse(namedPath(operand), () =>
    Effect.map(Git, ({ repository: { root, prefix } }) => resolve(root, prefix, operand)),
  )

export default command({
  operands: ["[OUTLINE]", "[LABELS]"],
  description:
    "Checks that a split gives each section one theme and cites the right lines, and that the index's links work.\nIt reads the stored outline.json and labels.json, or those that you name. Exits 1 on a failure.\nThe result is added to the log; --dry-run writes nothing.",
  examples: ["docs validate", "docs validate outline.json labels.json"],
  flags: { ...STAGING_FLAGS, ...LAYOUT_FLAGS },
  formats: TEXT_OR_JSON,
  run: ({ operands, flags, format, view }) =>
    Effect.gen(function* () {
      const [outline, labels] = yield* Effect.forEach(operands, fileAt)
      const result = yield* validate({ ...(yield* optionsOf(flags)), outline, labels })
      return {
        text: format === "json" ? asJson(result) : validationText(view, result),
        exit: result.verdict === "PASS" ? 0 : 1,
      }
    }),
})
