import { resolve } from "node:path"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { Files } from "../../../services/files/files.js"
import { findProgram } from "../../../services/find-program.js"
import { parseSpec, type Spec, variable } from "../../../services/model/spec.js"
import type { Check } from "../../../steps/scan/check.js"
import type { DoctorInput } from "../input.js"

const VARIABLES = ["", "_CHEAP", "_MID", "_STRONG"].map((tier) => `DOCHYGIENE_MODEL${tier}`)

const missingFor = (
  { kind, value }: Spec,
  { env, repository: { root, prefix } }: DoctorInput,
  exists: (path: string) => boolean,
): string | undefined => {
  if (kind === "replay") return exists(resolve(root, prefix, value)) ? undefined : `There is no recording at ${value}.`
  if (kind !== "claude") return undefined
  return findProgram("claude", env.PATH) ? undefined : "The claude command is not on the PATH."
}

export const modelSetting: Check<DoctorInput> = {
  id: "model-setting",
  category: "lifecycle",
  severity: "warning",
  class: "advisory",
  commands: ["doctor"],
  claim: "Each model that the environment names is well formed, and has the key, command or file that it needs.",
  run: (input) =>
    Effect.map(Files, (files) => {
      const { env } = input
      const named = VARIABLES.filter((name) => variable(env, name))
      if (named.length === 0) return { findings: [], status: "n/a", detail: "no model is set" }
      return {
        findings: named.flatMap((name) => {
          const problem = Either.match(parseSpec(env[name] ?? "", env), {
            onLeft: (why) => why,
            onRight: (spec) => missingFor(spec, input, (path) => files.stat(path) !== undefined),
          })
          return problem ? { path: ".", target: name, message: `${name} cannot work. ${problem}` } : []
        }),
        detail: `${named.join(", ")}; no model was called`,
      }
    }),
}
