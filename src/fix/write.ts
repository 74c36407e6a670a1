import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import { listed, printable } from "../../base/wording.js"
import type { ApplyOptions, Outcome, Plan } from "../../steps/apply/transact/plan.js"
import { transact } from "../../steps/apply/transact/transact.js"
import type { Failure } from "../errors.js"
import type { Services } from "../live.js"
import type { Uncommitted } from "./uncommitted.js"

class Dependent extends Data.TaggedError("Dependent")<Uncommitted & { readonly plan: Plan }> {}

/**
 * A run that stages nothing commits every clean document. Where that is too much, the plan itself says which are
 * only written.
 */
export const written = (
  deciding: Effect.Effect<{ readonly plan: Plan; readonly uncommitted?: Uncommitted }, Failure, Services>,
  options: Omit<ApplyOptions, "stage">,
): Effect.Effect<Outcome, Failure, Services> => {
  const planning = Effect.flatMap(deciding, ({ plan, uncommitted }) =>
    uncommitted?.dependent.size ? new Dependent({ plan, ...uncommitted }) : Effect.succeed(plan),
  )
  return Effect.catchTag(transact(planning, { ...options, stage: false }), "Dependent", ({ plan, edited, dependent }) =>
    Effect.gen(function* () {
      const changes = plan.changes.map((change) => ({
        ...change,
        unstaged: edited.has(change.path) || dependent.has(change.path),
      }))
      const outcome = yield* transact(Effect.succeed({ ...plan, changes }), options)
      const waiting = outcome.uncommitted?.filter((path) => dependent.has(path)) ?? []
      if (waiting.length > 0)
        yield* Effect.logWarning(
          `The repairs in ${printable(listed(waiting))} depend on changes that are not committed. Commit them together.`,
        )
      return outcome
    }),
  )
}
