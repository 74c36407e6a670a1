import * as Effect from "effect/Effect"
import { counted } from "../../../base/wording.js"
import type { Check, Draft } from "../check.js"
import { evidenceIn } from "../finished/weights.js"
import type { Survey } from "../survey.js"

export const finished: Check<Survey> = {
  id: "finished",
  category: "lifecycle",
  severity: "warning",
  class: "advisory",
  commands: ["check"],
  claim: "No document that is under no rule is a record of work that is over.",
  run: ({ lifecycle: { judged }, documents, inScope }) =>
    Effect.sync(() => ({
      findings: [...judged].flatMap(([path, { verdict, signs, holders }]): Array<Draft> => {
        if (!inScope(path) || (verdict !== "finished" && verdict !== "held")) return []
        const message = evidenceIn(signs, 1)
          .slice(0, 2)
          .map(({ text }) => text)
          .join("; ")
        return [verdict === "held" ? { severity: "info", path, message, referenced_by: holders } : { path, message }]
      }),
      detail: counted(documents.length, "document"),
    })),
}
