import type { Entry } from "../../../steps/finalize/report.js"

/** Why it is offered, strongest first, less what an earlier reason has said. */
export const reasonsOf = ({ reason, evidence = [{ text: reason }] }: Entry): Array<string> =>
  evidence
    .filter(({ text }, at) => !evidence.slice(0, at).some((earlier) => earlier.text.includes(text)))
    .map(({ text, line }) => (line ? `${text} (line ${line})` : text))

/** What to know before saying yes, apart from who refers to it. */
export const cautionsOf = ({ git_state, judged_by }: Entry): Array<string> =>
  [
    git_state !== "clean" && "It holds work that is not committed.",
    judged_by === "model" && "A model judged it.",
  ].filter((text) => text !== false)
