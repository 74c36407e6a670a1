import * as Effect from "effect/Effect"
import { validate } from "../../../docs/split/validate.js"
import { validationText } from "../../../reporters/docs.js"
import { asJson } from "../../../reporters/layout.js"
import { command, TEXT_OR_JSON } from "../../command.js"
import { STAGING_FLAGS } from "../../flags.js"
import { LAYOUT_FLAGS, optionsOf } from "./flags.js"

export default command({
  description:
    "Checks a split's labels, source paths and citations, and the index's links. Exits 1 on a failure.\nThe verdict is added to the log; --dry-run writes nothing.",
  examples: ["docs validate"],
  flags: { ...STAGING_FLAGS, ...LAYOUT_FLAGS },
  formats: TEXT_OR_JSON,
  run: ({ flags, format, view }) =>
    Effect.map(Effect.flatMap(optionsOf(flags), validate), (result) => ({
      text: format === "json" ? asJson(result) : validationText(view, result),
      exit: result.verdict === "PASS" ? 0 : 1,
    })),
})
