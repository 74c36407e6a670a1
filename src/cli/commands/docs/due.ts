import * as Effect from "effect/Effect"
import { DUE_AT, due } from "../../../docs/ledger.js"
import { dueText } from "../../../reporters/docs.js"
import { asJson } from "../../../reporters/layout.js"
import { command, TEXT_OR_JSON } from "../../command.js"

export default command({
  description: `Lists the documents that commits have changed since docs ledger. At ${DUE_AT}, a reorganisation is due. Exits 0 either way.`,
  examples: ["docs due"],
  flags: {},
  formats: TEXT_OR_JSON,
  run: ({ format, view }) =>
    Effect.map(due, (result) => ({ text: format === "json" ? asJson(result) : dueText(view, result) })),
})
