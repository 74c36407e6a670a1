import * as Effect from "effect/Effect"
import type { Check } from "../../../steps/scan/check.js"
import type { DoctorInput } from "../input.js"

export const sessionPolicy: Check<DoctorInput> = {
  id: "session-policy",
  category: "lifecycle",
  severity: "error",
  class: "blocking",
  commands: ["doctor", "watch"],
  claim: "The policy for records parses, and its caps and session block have values of the right kind.",
  run: ({ policy, layout }) =>
    Effect.sync(() => ({
      findings: [
        ...layout.problems,
        ...policy.problems,
        ...policy.slips.map((slip) => ({ ...slip, severity: "warning" as const })),
      ],
      status: policy.path === undefined && layout.problems.length === 0 ? "n/a" : "checked",
      detail: policy.path ?? `there is no ${layout.policy}`,
    })),
}
