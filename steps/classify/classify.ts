import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { counted } from "../../base/wording.js"
import { type AwaitingAnswers, Model } from "../../services/model/model.js"
import type { Scan } from "../scan/scan.js"
import { judge } from "./judge.js"
import { overruled } from "./overrule.js"
import type { Proposals } from "./proposal.js"
import { CLASSIFY } from "./task.js"

const byBuiltInJudge = (scan: Scan): Proposals => {
  const candidates = scan.shortlist.filter(({ signals }) => signals.some(({ state }) => state !== "keep"))
  const detail = `${counted(candidates.length, "candidate")}, by the built-in judge`
  return { scan, proposals: judge(scan), coverage: { check: "classify", status: "checked", detail }, warnings: [] }
}

/** A model that fails takes nothing away: the built-in judge stands for whatever it did not answer. */
const byModel = (model: Model["Type"], scan: Scan): Effect.Effect<Proposals, AwaitingAnswers> =>
  Effect.gen(function* () {
    const { verdictsOn } = yield* Effect.promise(() => import("./verdicts.js"))
    const { questionsOf } = yield* Effect.promise(() => import("./candidates.js"))
    const candidates = questionsOf(scan)
    const problem = model.problem?.(CLASSIFY.tier)
    const { given, failures, warnings } =
      problem === undefined
        ? yield* verdictsOn(model, scan.survey, candidates)
        : { given: new Map<string, never>(), failures: [problem], warnings: [] }
    const judged = [...given.values()].filter(Boolean).length
    const rest = judged < candidates.length ? ", the rest by the built-in judge" : ""
    const summary = `${judged} of ${counted(candidates.length, "candidate")} by the model${rest}`
    const result = overruled(scan, judge(scan), given)
    return {
      ...result,
      coverage: {
        check: "classify",
        status: failures.length > 0 ? "blocked" : "checked",
        detail: failures.length > 0 ? `${summary}. ${failures[0]}` : summary,
      },
      warnings: [...failures.map((why) => `Classification is incomplete. ${why}`), ...warnings, ...result.warnings],
    }
  })

export const classify = (scan: Scan): Effect.Effect<Proposals, AwaitingAnswers> =>
  Effect.flatMap(
    Effect.serviceOption(Model),
    Option.match({ onNone: () => Effect.sync(() => byBuiltInJudge(scan)), onSome: (model) => byModel(model, scan) }),
  )
