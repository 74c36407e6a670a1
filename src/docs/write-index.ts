import * as Effect from "effect/Effect"
import type { Outcome } from "../../steps/apply/transact/plan.js"
import { emptyPlan, objectionToIndex, withBookkeeping } from "./bookkeeping.js"
import { type ChangeOptions, change } from "./change.js"
import { refuse, type Work } from "./workspace.js"

export const writeIndex = (options: ChangeOptions = {}): Work<Outcome> =>
  change("index", options, (workspace) =>
    Effect.gen(function* () {
      const objection = yield* objectionToIndex(workspace)
      if (objection)
        return yield* refuse(
          `${workspace.layout.index} ${objection}, so it is not overwritten. Name another file with --index, or with docs_layout.index in the settings.`,
        )
      const plan = emptyPlan(workspace, "Rebuild the index of the docs")
      return yield* withBookkeeping(workspace, plan, { operation: "index", pointer: false })
    }),
  ).pipe(Effect.map(({ outcome }) => outcome))
