import * as Effect from "effect/Effect"
import { addRule } from "../../hygiene/add-rule.js"
import { command, TEXT_OR_JSON } from "../command.js"
import { NOTE_FLAG, showAdded } from "./keep.js"

export default command({
  operands: ["GLOB"],
  description:
    "Adds an ignore rule to the project's rulebook. What it matches leaves no trace in a report; links into it still resolve.",
  examples: ["ignore generated/"],
  flags: NOTE_FLAG,
  formats: TEXT_OR_JSON,
  run: ({ operands: [glob = ""], flags, format, view }) =>
    Effect.flatMap(addRule({ glob, note: flags.note }), showAdded(format, view)),
})
