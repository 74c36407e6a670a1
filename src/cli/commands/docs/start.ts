import * as Effect from "effect/Effect"
import { Prompt } from "../../../../services/prompt/prompt.js"
import { due } from "../../../docs/ledger.js"
import { verdictOf } from "../../../reporters/docs.js"
import { asJson, columns } from "../../../reporters/layout.js"
import { command, TEXT_OR_JSON } from "../../command.js"
import { withModel } from "../../model.js"
import { REORG_FLAGS, reorgWithPerson } from "./reorg.js"

const MODES = [
  { value: "discover", label: "First run", hint: "sort every document, then split what is too long" },
  { value: "reorg", label: "Catch up", hint: "sort what is new, rebuild the index, and list what to merge or retire" },
] as const

export default command({
  description: [
    "Says whether the docs folder is due for a reorganisation and, in a terminal, asks what to do.",
    "Each step is a command of its own: docs discover, apply-reorg, reorg, archive, split, split-apply, validate,",
    "index, search, lint, ledger and due.",
  ].join("\n"),
  examples: ["docs", "docs search --help"],
  flags: REORG_FLAGS,
  formats: TEXT_OR_JSON,
  run: ({ flags, format, view }) =>
    Effect.gen(function* () {
      if (format === "json") return { text: asJson(yield* due) }
      const prompt = yield* Prompt
      const verdict = yield* Effect.match(due, {
        onSuccess: verdictOf,
        onFailure: ({ message }) => `Cannot tell whether the docs need sorting. ${message}`,
      })
      const commands = MODES.map(({ value, label, hint }) => [`${label}:`, `dochygiene docs ${value}`, hint])
      if (!prompt.interactive)
        return { text: [verdict, ...columns(view, commands, [undefined, "cyan", "dim"])].join("\n") }

      const mode = yield* prompt.choose(`${verdict}\nWhat should be done?`, MODES)
      return mode === undefined ? { text: "" } : yield* reorgWithPerson(flags, format, view)
    }).pipe(withModel(flags)),
})
