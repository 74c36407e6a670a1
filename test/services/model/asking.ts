import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { openModel } from "../../../services/model/live.js"

export const TASK = {
  name: "count",
  tier: "mid",
  instructions: "Count.",
  answer: Schema.Struct({ total: Schema.Number }),
}

/** Asks through the real service. Each result is the answer, or the message of its failure. */
export const askingIn =
  (repo) =>
  (spec, { inputs = [{ n: 1 }], concurrency, task = TASK, ...options } = {}) =>
    Effect.gen(function* () {
      const defaults = { env: { PATH: process.env.PATH }, directory: repo.outside, maxCalls: 100, timeoutSeconds: 20 }
      const { model, usage } = yield* openModel({ ...defaults, spec, ...options })
      const answers = yield* model.ask(task, inputs, { concurrency })
      return { usage, results: answers.map(Either.getOrElse(({ why }) => why)) }
    }).pipe(
      Effect.catchAll(({ message }) => Effect.succeed({ stopped: message })),
      (effect) => Effect.runPromise(repo.run(effect)),
    )
