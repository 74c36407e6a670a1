import * as Effect from "effect/Effect"
import { statusLine } from "../../../base/status.js"
import { printable } from "../../../base/wording.js"
import { status } from "../../hygiene/status.js"
import { asJson } from "../../reporters/layout.js"
import { command, TEXT_OR_JSON } from "../command.js"

export default command({
  description:
    "Says when the last check ran, how many changes wait for clean, and whether a week has passed. Scans nothing, and always exits 0.",
  examples: ["status"],
  flags: {},
  formats: TEXT_OR_JSON,
  run: ({ format }) =>
    Effect.map(status, (result) => ({ text: format === "json" ? asJson(result) : statusLine(result) })),
  orElse: (error, format) => ({
    text:
      format === "json"
        ? asJson({ last_check: null, last_clean: null, entries_waiting: 0, due: false, error })
        : printable(error),
  }),
})
