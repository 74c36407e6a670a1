import type { Entry } from "../../../steps/finalize/report.js"
import { cautionText } from "../../../steps/finalize/tier.js"

/** Why it is offered, strongest first, less what an earlier reason has said. */
export const reasonsOf = ({ reason, evidence = [{ text: reason }] }: Entry): Array<string> =>
  evidence
    .filter(({ text }, at) => !evidence.slice(0, at).some((earlier) => earlier.text.includes(text)))
    .map(({ text, line }) => (line ? `${text} (line ${line})` : text))

/** What to know before saying yes, apart from who refers to it. */
export const cautionsOf = ({ git_state, judged_by, cautions }: Entry): Array<string> =>
  [
    git_state !== "clean" && "It holds work that is not committed.",
    judged_by === "model" && "A model judged it.",
    // That its rule always asks holds for most, and tells nothing about this one.
    ...cautions.filter((caution) => caution !== "always-confirm").map((caution) => `Note: ${cautionText(caution)}.`),
  ].filter((text) => text !== false)
