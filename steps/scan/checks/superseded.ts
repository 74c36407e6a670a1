import * as Effect from "effect/Effect"
import { counted } from "../../../base/wording.js"
import { statusThatIs } from "../../../base/words.js"
import { isTemplate } from "../../../repository/documents/place.js"
import { fieldOf } from "../../../services/markdown/front-matter.js"
import type { Check, Draft } from "../check.js"
import { among } from "../check.js"
import type { Survey } from "../survey.js"

const DEAD = statusThatIs("replaced", "outlived")

export const superseded: Check<Survey> = {
  id: "superseded",
  category: "stale",
  severity: "info",
  class: "advisory",
  commands: ["check"],
  claim: "No document declares itself dead in a status line or its front matter.",
  perDocument: true,
  run: ({ documents }, only) =>
    Effect.sync(() => ({
      findings: among(documents, only).flatMap(({ path, facts: { status, frontMatter } }): Array<Draft> => {
        const field = ["superseded_by", "superseded-by", "deprecated", "obsolete"].find((name) =>
          fieldOf(frontMatter, name),
        )
        const declared = status && DEAD.test(status.text)
        if ((!declared && !field) || isTemplate(path)) return []
        return [
          declared
            ? { path, line: status.line, message: `its status is "${status.text.slice(0, 80)}"` }
            : { path, line: 1, message: `its front matter sets ${field}` },
        ]
      }),
      detail: counted(documents.length, "document"),
    })),
}
