import * as Effect from "effect/Effect"
import { search } from "../../../docs/search.js"
import { searchText } from "../../../reporters/docs.js"
import { asJson } from "../../../reporters/layout.js"
import { command, TEXT_OR_JSON } from "../../command.js"
import { countOf, LAYOUT_FLAGS, optionsOf } from "./flags.js"

export default command({
  operands: ["WORDS…"],
  description: "Finds the sections of the docs that best match some words, in any script. Archived text comes last.",
  examples: ["docs search retry budget", "docs search pricing --archived --limit 3"],
  flags: {
    limit: { value: "N", help: "Show N results (default: 10)" },
    archived: { help: "Look only in the archive" },
    ...LAYOUT_FLAGS,
  },
  formats: TEXT_OR_JSON,
  run: ({ operands, flags, format, view }) =>
    Effect.gen(function* () {
      const limit = yield* countOf("--limit", flags.limit)
      const found = yield* search(operands.join(" "), { ...(yield* optionsOf(flags)), limit, archived: flags.archived })
      return { text: format === "json" ? asJson(found) : searchText(view, found.results) }
    }),
})
