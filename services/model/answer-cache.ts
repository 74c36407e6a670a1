import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type { Files } from "../files/files.js"
import type { Task } from "./model.js"
import { digest, parseAnswer } from "./provider.js"

type Question = Pick<Task<unknown>, "name" | "tier" | "instructions">

/**
 * What a model has already said about a subject, which is any plain JSON. Optional, like the model.
 * It is kept by subject and not by request, so that one changed document does not cost its whole batch again.
 */
export class AnswerCache extends Context.Tag("dochygiene/AnswerCache")<
  AnswerCache,
  {
    /** `undefined` when nothing is known. Decode the rest before use. */
    readonly recall: (task: Question, subject: unknown) => unknown
    readonly keep: (task: Question, subject: unknown, answer: unknown) => Effect.Effect<void>
  }
>() {}

/** `specOf` gives `undefined` for a tier whose answers are not to be kept. A cache that fails is only a cache missed. */
export const answerCacheIn = (
  files: Files["Type"],
  folder: string,
  specOf: (tier: Question["tier"]) => string | undefined,
): AnswerCache["Type"] => {
  const fileFor = ({ name, tier, instructions }: Question, subject: unknown): string | undefined =>
    specOf(tier) && `${folder}/${digest([specOf(tier), name, instructions, subject])}.json`
  return {
    recall: (task, subject) => {
      const file = fileFor(task, subject)
      const bytes = file && files.peek(file)
      return Buffer.isBuffer(bytes) ? Either.getOrUndefined(parseAnswer(bytes.toString())) : undefined
    },
    keep: (task, subject, answer) => {
      const file = fileFor(task, subject)
      return file ? Effect.ignore(files.write(file, JSON.stringify(answer))) : Effect.void
    },
  }
}
