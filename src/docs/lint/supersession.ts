import * as Effect from "effect/Effect"
import { counted } from "../../../base/wording.js"
import { englishFor } from "../../../base/words.js"
import type { Check } from "../../../steps/scan/check.js"
import { type LintExtra, type LintInput, PROPOSAL } from "./passages.js"

export const SUPERSEDING = new RegExp(
  String.raw`\b(${englishFor("replaced", "refuted")}|supersedes|deprecat\w*)\b`,
  "i",
)

export const supersession: Check<LintInput, LintExtra> = {
  ...PROPOSAL,
  id: "supersession",
  category: "stale",
  claim: "No heading in the docs folder says that something was superseded, withdrawn or refuted.",
  run: ({ passages }) =>
    Effect.succeed({
      findings: passages
        .filter(({ heading }) => SUPERSEDING.test(heading))
        .map(({ path, line, heading }) => ({ path, line, message: heading, row: { file: path, line, heading } })),
      detail: counted(passages.length, "section"),
    }),
}
