import * as Effect from "effect/Effect"
import { counted } from "../load/wording.js"
import type { Scan } from "../scan/scan.js"
import { judge } from "./judge.js"
import type { Proposals } from "./proposal.js"

export const classify = (scan: Scan): Effect.Effect<Proposals> =>
  Effect.sync(() => {
    const candidates = scan.shortlist.filter(({ signals }) => signals.some(({ state }) => state !== "keep"))
    return {
      scan,
      proposals: judge(scan),
      coverage: {
        check: "classify",
        status: "checked",
        detail: `${counted(candidates.length, "candidate")}, by the built-in judge`,
      },
      warnings: [],
    }
  })
