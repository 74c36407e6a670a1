import * as Effect from "effect/Effect"
import { counted } from "../../../base/wording.js"
import { MANIFEST } from "../../../steps/load/manifest.js"
import type { Check } from "../../../steps/scan/check.js"
import type { DoctorInput } from "../input.js"

export const invalidRule: Check<DoctorInput> = {
  id: "invalid-rule",
  category: "lifecycle",
  severity: "warning",
  class: "advisory",
  commands: ["doctor"],
  claim: "No rule is skipped or inactive, and the settings name only checks that exist.",
  run: ({ warnings, rulebook }) =>
    Effect.sync(() => ({
      // `session-policy` reports the manifest.
      findings: warnings
        .filter((warning) => !warning.startsWith(MANIFEST))
        .map((warning) => {
          const [, path = ".", message = warning] = /^(.*?\.json): (.*)$/s.exec(warning) ?? []
          return { path, message }
        }),
      detail: counted(rulebook.rules.length, "active rule"),
    })),
}
