import { counted, listed } from "../../../base/wording.js"
import { memoryCheck } from "../audit.js"
import { CASES, evalCoverageOf } from "../evidence/evals.js"

export const evalGuards = memoryCheck({
  id: "eval-guards",
  code: "KN-36",
  category: "lifecycle",
  severity: "info",
  class: "advisory",
  claim: "Counts the project's patterns and rules that an eval case guards.",
  find: ({ snapshot }) => {
    const { cases, units, guarded, unguarded } = evalCoverageOf(snapshot)
    const detail = `${counted(cases, "case")}; ${guarded.length} of ${counted(units.length, "unit")} guarded`
    const fix = unguarded.length > 0 ? { fix: `write a case whose guards name ${listed(unguarded)}` } : {}
    return { findings: [{ path: CASES, verdict: "info", message: detail, ...fix }], detail }
  },
})
