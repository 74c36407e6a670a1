import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { Model, ModelFailed } from "../../../services/model/model.js"
import { Prompt } from "../../../services/prompt/prompt.js"
import { discover } from "../../../src/docs/reorg/discover.js"

export const STATE = "docs/.docs-builder"
export const state = (repo, name) => JSON.parse(repo.read(`${STATE}/${name}`))
export const setState = (repo, name, value) => repo.write({ [`${STATE}/${name}`]: JSON.stringify(value) })

/** Fills the plan as a person would; what is not named goes to product. */
export function* classify(repo, buckets = {}) {
  const { rows } = yield* repo.run(discover())
  setState(repo, "reorg-plan.json", { rows: rows.map((row) => ({ ...row, bucket: buckets[row.file] ?? "product" })) })
}

export function* brokenLinks(repo) {
  const result = yield* repo.check()
  return (result.report ?? result).shortlist
    .flatMap(({ signals }) => signals)
    .filter(({ check, severity }) => check.startsWith("broken") && severity === "error")
    .map(({ path, target }) => `${path} ${target}`)
}

/** A model that answers by task, and adds each request to `asked`. An Error is a failed request. */
export const answering = (answers, asked = []) =>
  Effect.provideService(Model, {
    ask: (task, inputs) =>
      Effect.sync(() =>
        inputs.map((input) => {
          asked.push({ task: task.name, tier: task.tier, input })
          const answer = answers[task.name](input)
          return answer instanceof Error ? Either.left(new ModelFailed({ why: answer.message })) : Either.right(answer)
        }),
      ),
  })

/** A person who gives these replies in order. */
export const replying = (...replies) => {
  const next = () => Effect.sync(() => replies.shift())
  return Effect.provideService(Prompt, { interactive: true, choose: next, checklist: next })
}
