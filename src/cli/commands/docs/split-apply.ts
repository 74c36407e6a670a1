import * as Effect from "effect/Effect"
import { applySplit } from "../../../docs/split/apply.js"
import { namedPath } from "../../../hygiene/named-path.js"
import { outcomeReport } from "../../../reporters/outcome.js"
import { command, TEXT_OR_JSON } from "../../command.js"
import { STAGING_FLAGS } from "../../flags.js"
import { MODEL_FLAGS, withModel } from "../../model.js"
import { LAYOUT_FLAGS, optionsOf } from "./flags.js"

export default command({
  operands: ["FILE"],
  description:
    "Makes a page for each confirmed theme. The original goes to the archive byte for byte, the core page takes its path,\nand links follow their sections. If it stops, run it again: finished pages are kept.",
  examples: [
    "docs split-apply docs/product/PRD.md --approve --verbatim",
    "docs split-apply docs/product/PRD.md --model claude:sonnet",
  ],
  flags: {
    verbatim: { help: "Move the sections unchanged, with no model" },
    approve: { help: "Confirm the themes that docs split proposed" },
    ...STAGING_FLAGS,
    ...LAYOUT_FLAGS,
    ...MODEL_FLAGS,
  },
  formats: TEXT_OR_JSON,
  run: ({ operands: [file = ""], flags, format, view }) =>
    Effect.gen(function* () {
      const options = { ...(yield* optionsOf(flags)), verbatim: flags.verbatim }
      return { text: outcomeReport(yield* applySplit(yield* namedPath(file), options), format, view) }
    }).pipe(withModel(flags)),
})
