import * as Effect from "effect/Effect"
import { findingsOf } from "../../../steps/finalize/report.js"
import { check } from "../../hygiene/check.js"
import { asJson } from "../../reporters/layout.js"
import { textReport } from "../../reporters/text.js"
import { command, TEXT_OR_JSON } from "../command.js"
import { CHECK_FLAGS, exitFor } from "../flags.js"
import { warnOf } from "../log.js"

export default command({
  description:
    "Finds what is stale, bloated or has served its purpose, and stores the report for clean. Changes nothing that git can see.",
  examples: ["check", "check --scope 'docs/**' --fail-on warning", "check --format json"],
  flags: CHECK_FLAGS,
  formats: TEXT_OR_JSON,
  run: ({ flags, format, view }) =>
    Effect.gen(function* () {
      const report = yield* check({ scope: flags.scope, category: flags.category })
      yield* warnOf(report.warnings, view)
      return {
        text: format === "json" ? asJson(report) : textReport(report, view, performance.now() / 1000),
        exit: exitFor(findingsOf(report), flags["fail-on"]),
      }
    }),
})
