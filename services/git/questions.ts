import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type { GitFailed } from "./errors.js"
import type { Call } from "./spawn.js"

/** A call of git that can be made again. */
export interface Question {
  readonly args: ReadonlyArray<string>
  readonly call: Omit<Call, "input"> & { readonly input?: string }
}

/** Where it is present, every call of git goes through it. */
export class Questions extends Context.Tag("dochygiene/Questions")<
  Questions,
  {
    readonly ask: (question: Question, asking: Effect.Effect<Buffer, GitFailed>) => Effect.Effect<Buffer, GitFailed>
    /** Something was asked whose answer cannot be had again. */
    readonly lost: () => void
  }
>() {}

/** For work that changes nothing that git can see. */
export const askingOnce = <A, E, R>(work: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.suspend(() => {
    const answers = new Map<string, Buffer>()
    const ask: Questions["Type"]["ask"] = (question, asking) => {
      const key = JSON.stringify(question)
      const known = answers.get(key)
      return known ? Effect.succeed(known) : Effect.tap(asking, (answer) => answers.set(key, answer))
    }
    return Effect.provideService(work, Questions, { ask, lost: () => {} })
  })
