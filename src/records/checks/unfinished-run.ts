import * as Effect from "effect/Effect"
import { relativeTo } from "../../../base/paths.js"
import { Files } from "../../../services/files/files.js"
import { placesIn } from "../../../steps/apply/transact/places.js"
import type { Check } from "../../../steps/scan/check.js"
import type { DoctorInput } from "../input.js"

export const unfinishedRun: Check<DoctorInput> = {
  id: "unfinished-run",
  category: "lifecycle",
  severity: "warning",
  class: "advisory",
  commands: ["doctor"],
  claim: "No run was interrupted while it changed files.",
  run: ({ repository }) =>
    Effect.map(Files, (files) => {
      const path = relativeTo(repository.root, placesIn(repository).journal)
      if (!files.stat(path)) return { findings: [], detail: "none was cut short" }
      const message = "a run left this journal: it is still at work, or was interrupted"
      return {
        findings: [{ path, message, fix: "the next command that changes files finishes or discards it first" }],
        detail: "1 journal",
      }
    }),
}
