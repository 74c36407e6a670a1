import * as Effect from "effect/Effect"
import { writeIndex } from "../../../docs/write-index.js"
import { outcomeReport } from "../../../reporters/outcome.js"
import { command, TEXT_OR_JSON } from "../../command.js"
import { STAGING_FLAGS } from "../../flags.js"
import { LAYOUT_FLAGS, optionsOf } from "./flags.js"

export default command({
  description: "Rebuilds the one index of the docs folder. It never overwrites an index that a person wrote.",
  examples: ["docs index", "docs index --index docs/map.md --commit"],
  flags: { ...STAGING_FLAGS, ...LAYOUT_FLAGS },
  formats: TEXT_OR_JSON,
  run: ({ flags, format, view }) =>
    Effect.map(Effect.flatMap(optionsOf(flags), writeIndex), (outcome) => ({
      text: outcomeReport(outcome, format, view),
    })),
})
