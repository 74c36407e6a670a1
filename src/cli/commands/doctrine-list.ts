import * as Effect from "effect/Effect"
import { loadSettings } from "../../../steps/load/settings.js"
import { ALL_CHECKS } from "../../checks.js"
import { declarationOf, severityText } from "../../records/doctrines.js"
import { asJson, columns } from "../../reporters/layout.js"
import { command, TEXT_OR_JSON } from "../command.js"

export default command({
  description: "Lists every check: whether it blocks, its severity here, and the commands that run it.",
  examples: ["doctrine list", "doctrine list --verbose"],
  flags: {},
  formats: TEXT_OR_JSON,
  run: ({ format, view }) =>
    Effect.map(loadSettings, (settings) => {
      const doctrines = ALL_CHECKS.map((check) => declarationOf(settings, check))
      if (format === "json") return { text: asJson({ doctrines }) }
      const rows = doctrines.map((each) => [
        each.id,
        each.class,
        severityText(each),
        each.commands.join(", "),
        view.verbose ? each.claim : "",
      ])
      return { text: columns(view, rows, ["cyan", undefined, undefined, undefined, "dim"], 0).join("\n") }
    }),
})
