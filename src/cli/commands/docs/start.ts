import * as Effect from "effect/Effect"
import { counted, printable } from "../../../../base/wording.js"
import { Prompt } from "../../../../services/prompt/prompt.js"
import { due } from "../../../docs/ledger.js"
import { verdictOf } from "../../../reporters/docs.js"
import { asJson, columns } from "../../../reporters/layout.js"
import { command, TEXT_OR_JSON } from "../../command.js"
import { withModel } from "../../model.js"
import { optionsOf } from "./flags.js"
import { REORG_FLAGS, reorgOutput, reorgWithPerson } from "./reorg.js"
import { splitWithPerson } from "./split.js"

const MODES = [
  { value: "discover", label: "First run", hint: "sort every document, then split what is too long" },
  { value: "reorg", label: "Docs drift", hint: "report what changed, rebuild the index, and lint" },
] as const

export default command({
  description: [
    "Says whether the docs folder is due for a reorganisation and, in a terminal, asks: first run, or drift?",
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
        onFailure: ({ message }) => `Whether a reorganisation is due cannot be told. ${message}`,
      })
      const commands = MODES.map(({ value, label, hint }) => [`${label}:`, `dochygiene docs ${value}`, hint])
      if (!prompt.interactive)
        return { text: [verdict, ...columns(view, commands, [undefined, "cyan", "dim"])].join("\n") }

      const mode = yield* prompt.choose(`${verdict}\nWhat should be done?`, MODES)
      if (mode === undefined) return { text: "" }
      const options = yield* optionsOf(flags)
      const result = yield* reorgWithPerson(options, view)
      const output = reorgOutput(result, format, view)
      if (mode === "reorg" || "stopped" in result || result.oversized.length === 0 || options.dryRun) return output
      yield* Effect.logInfo(output.text)
      const file = yield* prompt.choose("Split one of them now?", [
        { value: "", label: "None" },
        ...result.oversized.map(({ path, lines }) => ({
          value: path,
          label: printable(path),
          hint: counted(lines, "line"),
        })),
      ])
      return { text: file ? yield* splitWithPerson(file, options, view) : "" }
    }).pipe(withModel(flags)),
})
