import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { Model, ModelFailed } from "../../services/model/model.js"
import { decodeAnswer } from "../../services/model/provider.js"

/** A model with one function of the input for each task. Returning an Error fails that request. */
export const standIn = (tasks) => {
  const requests = []
  const answerTo = (task, input) => {
    requests.push({ task: task.name, tier: task.tier, input })
    const answer = tasks[task.name](input)
    const decoded = answer instanceof Error ? Either.left(answer.message) : decodeAnswer(task.answer, answer)
    return Either.mapLeft(decoded, (why) => new ModelFailed({ why }))
  }
  const ask = (task, inputs) => Effect.sync(() => inputs.map((input) => answerTo(task, input)))
  return { requests, on: (effect) => Effect.provideService(effect, Model, { ask }) }
}

/** A `classify` answer from each path's action, or its action and more. */
export const verdicts = (byPath) => () => ({
  verdicts: Object.entries(byPath).map(([path, verdict]) => ({
    path,
    reason: "judged",
    ...(typeof verdict === "string" ? { action: verdict } : verdict),
  })),
})

export const servedWhen = (glob, more = {}) => ({
  glob,
  lifetime: "delete-once-served",
  served_when: "it shipped",
  ...more,
})
