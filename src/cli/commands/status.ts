import * as Effect from "effect/Effect"
import { counted, printable } from "../../../base/wording.js"
import { type Status, status } from "../../hygiene/status.js"
import { asJson } from "../../reporters/layout.js"
import { command, TEXT_OR_JSON } from "../command.js"

const lineOf = ({ last_check, entries_waiting, due }: Status): string => {
  if (last_check === null) return "Never checked; a check is due. Next: dochygiene check"
  const next = due
    ? "a check is due. Next: dochygiene check"
    : entries_waiting > 0
      ? "up to date. Next: dochygiene clean"
      : "up to date."
  return `Last check ${last_check.slice(0, 10)}, ${counted(entries_waiting, "change")} waiting; ${next}`
}

export default command({
  description:
    "Says when the last check ran, how many changes wait for clean, and whether a week has passed. Scans nothing, and always exits 0.",
  examples: ["status"],
  flags: {},
  formats: TEXT_OR_JSON,
  run: ({ format }) => Effect.map(status, (result) => ({ text: format === "json" ? asJson(result) : lineOf(result) })),
  orElse: (error, format) => ({
    text:
      format === "json"
        ? asJson({ last_check: null, last_clean: null, entries_waiting: 0, due: false, error })
        : printable(error),
  }),
})
