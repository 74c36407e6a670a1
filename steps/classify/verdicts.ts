import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { printable } from "../../base/wording.js"
import { AnswerCache } from "../../services/model/answer-cache.js"
import type { AwaitingAnswers, Model } from "../../services/model/model.js"
import type { Survey } from "../scan/survey.js"
import { oneLine } from "./bounds.js"
import { batched, type Question } from "./candidates.js"
import { knownTargets } from "./targets.js"
import { CLASSIFY, Verdict } from "./task.js"

export interface Verdicts {
  /** By candidate. `null`: the model answered, and passed this one over. */
  readonly given: ReadonlyMap<string, Verdict | null>
  /** Each different reason that a request failed for. */
  readonly failures: ReadonlyArray<string>
  readonly warnings: ReadonlyArray<string>
}

const decodeKept = Schema.decodeUnknownOption(Schema.NullOr(Verdict))

/** Asks about the candidates that the cache does not know. */
export const verdictsOn = (
  model: Model["Type"],
  survey: Survey,
  questions: ReadonlyArray<Question>,
): Effect.Effect<Verdicts, AwaitingAnswers> =>
  Effect.gen(function* () {
    const cache = Option.getOrUndefined(yield* Effect.serviceOption(AnswerCache))
    const given = new Map<string, Verdict | null>()
    for (const { candidate, content } of questions) {
      const kept = decodeKept(cache?.recall(CLASSIFY, content))
      if (Option.isSome(kept)) given.set(candidate.path, kept.value)
    }
    const batches = batched(questions.filter(({ candidate }) => !given.has(candidate.path)))
    const places = { docs_folder: survey.settings.docs, known_targets: knownTargets(survey) }
    const answers = yield* model.ask(
      CLASSIFY,
      batches.map((batch) => ({ ...places, candidates: batch.map(({ candidate }) => candidate) })),
      { contents: batches.map((batch) => [places.docs_folder, batch.map(({ content }) => content)]) },
    )

    const [failures, warnings] = [new Set<string>(), new Set<string>()]
    for (const [at, answer] of answers.entries()) {
      if (Either.isLeft(answer)) {
        failures.add(answer.left.why)
        continue
      }
      const [batch = [], { verdicts }] = [batches[at], answer.right]
      for (const { path } of verdicts)
        if (!batch.some(({ candidate }) => candidate.path === path))
          warnings.add(`The model's verdict on ${oneLine(path)} is dropped: it was not asked about.`)
      for (const { candidate, content } of batch) {
        const own = verdicts.filter(({ path }) => path === candidate.path)
        // Of verdicts that contradict each other, the harmless one counts.
        const verdict = own.find(({ action }) => action === "keep") ?? own[0] ?? null
        given.set(candidate.path, verdict)
        if (cache) yield* cache.keep(CLASSIFY, content, verdict)
      }
    }
    for (const { candidate } of questions)
      if (given.get(candidate.path) === null)
        warnings.add(`The model gave no verdict on ${printable(candidate.path)}, so the built-in judge's stands.`)
    return { given, failures: [...failures], warnings: [...warnings] }
  })
