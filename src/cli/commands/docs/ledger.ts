import * as Effect from "effect/Effect"
import { counted } from "../../../../base/wording.js"
import { stampLedger } from "../../../docs/ledger.js"
import { asJson } from "../../../reporters/layout.js"
import { command, TEXT_OR_JSON } from "../../command.js"

export default command({
  description: "Records the current commit as the one at which the docs were last put in order, for docs due.",
  examples: ["docs ledger"],
  flags: {},
  formats: TEXT_OR_JSON,
  run: ({ format }) =>
    Effect.map(stampLedger, (ledger) => ({
      text:
        format === "json"
          ? asJson(ledger)
          : `Noted ${counted(ledger.docs.length, "document")} as in order at ${ledger.sha.slice(0, 7)}. To see later what has changed: dochygiene docs due`,
    })),
})
