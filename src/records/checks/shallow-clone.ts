import * as Effect from "effect/Effect"
import type { Check } from "../../../steps/scan/check.js"
import type { DoctorInput } from "../input.js"

export const shallowClone: Check<DoctorInput> = {
  id: "shallow-clone",
  category: "lifecycle",
  severity: "warning",
  class: "advisory",
  commands: ["doctor"],
  claim: "The clone has the whole history that ages and removed paths are read from.",
  run: ({ repository: { shallow } }) =>
    Effect.succeed({
      findings: shallow
        ? [
            {
              path: ".",
              message: "this is a shallow clone, so ages are lower bounds and older removals are unknown",
              fix: "run git fetch --unshallow",
            },
          ]
        : [],
      detail: shallow ? "part of the history" : "the whole history",
    }),
}
