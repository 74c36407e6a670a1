import * as Effect from "effect/Effect"
import { SETTINGS } from "../../../base/our-files.js"
import { Refused } from "../../../base/refused.js"
import { loadSettings } from "../../../steps/load/settings.js"
import { ALL_CHECKS } from "../../checks.js"
import { declarationOf, severityText } from "../../records/doctrines.js"
import { asJson, columns, painted } from "../../reporters/layout.js"
import { didYouMean } from "../arguments.js"
import { command, TEXT_OR_JSON } from "../command.js"

export default command({
  operands: ["ID"],
  description: "Says what one check claims, whether it blocks, and which commands run it.",
  examples: ["doctrine show retention-caps", "doctrine show broken-link --format json"],
  flags: {},
  formats: TEXT_OR_JSON,
  run: ({ operands: [id = ""], format, view }) =>
    Effect.gen(function* () {
      const check = ALL_CHECKS.find((each) => each.id === id.toLowerCase().replaceAll("_", "-"))
      if (!check) {
        const hint = didYouMean(
          id,
          ALL_CHECKS.map((each) => each.id),
        )
        return yield* new Refused({
          why: `There is no check named ${id}.${hint} \`dochygiene doctrine list\` lists them.`,
        })
      }
      const doctrine = declarationOf(yield* loadSettings, check)
      if (format === "json") return { text: asJson(doctrine) }
      const rows = [
        ["class", doctrine.class],
        ["severity", severityText(doctrine)],
        ["category", doctrine.category],
        ["run by", doctrine.commands.join(", ")],
        ["to turn off", `{"checks": {"${doctrine.id}": "off"}} in ${SETTINGS}`],
      ]
      return {
        text: [painted(view, "bold", doctrine.id), doctrine.claim, "", ...columns(view, rows, ["dim"])].join("\n"),
      }
    }),
})
