import * as Context from "effect/Context"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type * as Schema from "effect/Schema"

export type ModelTier = "cheap" | "mid" | "strong"

/** One kind of question. Its schema both instructs the model and decodes the answer. */
export interface Task<Answer, Encoded = Answer> {
  readonly name: string
  readonly tier: ModelTier
  /** Fixed text. Users' text goes only in the input. */
  readonly instructions: string
  readonly answer: Schema.Schema<Answer, Encoded>
  /** The fields of an input, at any depth, that hold our own sentences. A recording is not keyed on them. */
  readonly wording?: ReadonlyArray<string>
}

/** One request got no usable answer. */
export class ModelFailed extends Data.TaggedError("ModelFailed")<{ readonly why: string }> {
  override get message(): string {
    return this.why
  }
}

/** Requests were written for the coding agent that ran us. No step catches this: the run ends, and is repeated. */
export class AwaitingAnswers extends Data.TaggedError("AwaitingAnswers")<{ readonly what: string }> {
  override get message(): string {
    return this.what
  }
}

/** Runs both even if the first is left waiting, so that an agent gets the requests of both at once. */
export const inOneRound = <A, B, E, R>(
  first: Effect.Effect<A, E | AwaitingAnswers, R>,
  second: Effect.Effect<B, E | AwaitingAnswers, R>,
): Effect.Effect<readonly [A, B], E | AwaitingAnswers, R> =>
  Effect.gen(function* () {
    const [a, b] = [yield* Effect.either(first), yield* Effect.either(second)]
    if (Either.isLeft(a) && Either.isLeft(b) && a.left instanceof AwaitingAnswers && b.left instanceof AwaitingAnswers)
      return yield* new AwaitingAnswers({ what: `${a.left.what}\n\n${b.left.what}` })
    return [yield* a, yield* b] as const
  })

/** Optional everywhere: a step asks for it with `Effect.serviceOption`, and works without it. */
export class Model extends Context.Tag("dochygiene/Model")<
  Model,
  {
    /** One request for each input, which is plain JSON, and the answers in the same order. A round goes in one call. */
    readonly ask: <Answer, Encoded>(
      task: Task<Answer, Encoded>,
      inputs: ReadonlyArray<unknown>,
      options?: {
        readonly concurrency?: number
        /** For each input that is only an excerpt, what it stands for. A recording is keyed on that instead. */
        readonly contents?: ReadonlyArray<unknown>
      },
    ) => Effect.Effect<ReadonlyArray<Either.Either<Answer, ModelFailed>>, AwaitingAnswers>
    /** Why no request of this tier can succeed, where that is known without sending one. */
    readonly problem?: (tier: ModelTier) => string | undefined
  }
>() {}
