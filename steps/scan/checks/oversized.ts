import * as Effect from "effect/Effect"
import { counted } from "../../../base/wording.js"
import type { Check } from "../check.js"
import { among } from "../check.js"
import type { Survey } from "../survey.js"

export const MAX_LINES = 500

export const oversized: Check<Survey> = {
  id: "oversized",
  category: "bloat",
  severity: "info",
  class: "advisory",
  commands: ["check"],
  claim: `No document has more than ${MAX_LINES} lines.`,
  perDocument: true,
  run: ({ documents }, only) =>
    Effect.sync(() => ({
      findings: among(documents, only)
        .filter(({ facts }) => facts.lines > MAX_LINES)
        .map(({ path, facts }) => ({ path, message: `${counted(facts.lines, "line")}, over ${MAX_LINES}` })),
      detail: counted(documents.length, "document"),
    })),
}
