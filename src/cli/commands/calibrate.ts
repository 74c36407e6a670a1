import * as Effect from "effect/Effect"
import type { Offer } from "../../calibrate/choice.js"
import { calibrate } from "../../calibrate/index.js"
import { calibrationReport, offerText } from "../../reporters/calibration.js"
import { asJson } from "../../reporters/layout.js"
import { command, TEXT_OR_JSON } from "../command.js"
import { warnOf } from "../log.js"
import { MODEL_FLAGS, withModel } from "../model.js"

export default command({
  description:
    "Proposes rules for the files that none governs, and shows what each would match. Saves only what you confirm.\nIn a terminal it shows a checklist.",
  examples: ["calibrate", "calibrate --confirm 'runs/run-[0-9]*/'", "calibrate --model exchange:/tmp/requests"],
  flags: {
    confirm: { value: "GLOB", repeatable: true, help: "Save the proposal that has exactly this glob" },
    adopt: { value: "CONVENTION:GLOB", repeatable: true, help: "Stage that adoption: its rule, moves and marks" },
    global: { help: "Save to your own rulebook, for every repository" },
    ...MODEL_FLAGS,
  },
  formats: TEXT_OR_JSON,
  run: ({ flags, format, view }) =>
    Effect.gen(function* () {
      const { confirm, adopt, global } = flags
      const describe = (offer: Offer): string => offerText(offer, { colour: false, verbose: true }).join("\n")
      const calibration = yield* withModel(flags)(calibrate({ confirm, adopt, global, describe }))
      yield* warnOf(calibration.warnings, view)
      return { text: format === "json" ? asJson(calibration) : calibrationReport(calibration, view) }
    }),
})
