import * as Effect from "effect/Effect"
import { lint } from "../../../docs/lint/lint.js"
import { lintText } from "../../../reporters/docs.js"
import { asJson } from "../../../reporters/layout.js"
import { command, TEXT_OR_JSON } from "../../command.js"
import { LAYOUT_FLAGS, optionsOf } from "./flags.js"

export default command({
  description:
    "Lists headings that overrule something, ids that nothing names, and sections that share sentences.\nIt only proposes: no document changes, and findings do not change the exit code.",
  examples: ["docs lint --verbose"],
  flags: LAYOUT_FLAGS,
  formats: TEXT_OR_JSON,
  run: ({ flags, format, view }) =>
    Effect.map(Effect.flatMap(optionsOf(flags), lint), (result) => ({
      text: format === "json" ? asJson(result) : lintText(view, result),
    })),
})
