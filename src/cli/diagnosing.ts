import * as Effect from "effect/Effect"
import { ALL_CHECKS } from "../checks.js"
import { DISPATCHERS, diagnose } from "../records/doctor.js"
import { diagnosisText } from "../reporters/diagnosis.js"
import { asJson } from "../reporters/layout.js"
import { type Command, command, TEXT_OR_JSON } from "./command.js"
import { CHECK_FLAGS } from "./flags.js"

/** `doctor` and `watch` differ only in the checks that name them. */
export const diagnosing = (name: "doctor" | "watch", description: string): Command =>
  command({
    description,
    examples: [name, `${name} --only retention-caps`, `${name} --format json`],
    flags: {
      only: { value: "CHECK", repeatable: true, help: "Run only this check" },
      path: { value: "PATH", help: "Report only on this file or folder, named from the repository's root" },
      "fail-on": CHECK_FLAGS["fail-on"],
    },
    formats: TEXT_OR_JSON,
    run: ({ flags: { only, path, "fail-on": failOn }, format, view }) =>
      Effect.map(diagnose(name, { declared: ALL_CHECKS, commands: DISPATCHERS }, { only, path }), (diagnosis) => ({
        // Whoever asks about one place wants all of it.
        text:
          format === "json"
            ? asJson(diagnosis)
            : diagnosisText(diagnosis, { ...view, verbose: view.verbose || path !== undefined }),
        exit: DISPATCHERS[name].exit(diagnosis.findings, failOn),
      })),
  })
