import { createHash } from "node:crypto"
import * as Data from "effect/Data"
import type * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as JSONSchema from "effect/JSONSchema"
import * as ParseResult from "effect/ParseResult"
import * as Schema from "effect/Schema"
import type { ModelTier, Task } from "./model.js"

/** What every provider is given, and what `command:` and `exchange:` pass on as it is. */
export interface Request {
  readonly task: string
  readonly tier: ModelTier
  readonly instructions: string
  readonly input: unknown
  readonly schema: object
}

export interface Reply {
  readonly answer: unknown
  readonly tokens?: { readonly input: number; readonly output: number }
}

export class NoReply extends Data.TaggedError("NoReply")<{
  readonly why: string
  /** `passing` is worth another try; `lasting` will meet every other request too. Otherwise it is this request's own. */
  readonly nature?: "passing" | "lasting"
  readonly retryAfterMs?: number
  /** An answer that is of no use is still paid for. */
  readonly tokens?: Reply["tokens"]
}> {}

export type Send = (request: Request) => Effect.Effect<Reply, NoReply>

export const requestFor = <A, I>({ name, tier, instructions, answer }: Task<A, I>, input: unknown): Request => ({
  task: name,
  tier,
  instructions,
  input,
  schema: JSONSchema.make(answer),
})

export const digest = (value: unknown): string => createHash("sha256").update(JSON.stringify(value)).digest("hex")

/** Leaves the instructions out, so that a recording outlives a release that rewords them. */
export const idOf = ({ task, input }: Request): string => `${task}-${digest([task, input]).slice(0, 16)}`

/** Models like to put a code fence around JSON. */
export const parseAnswer = (text: string): Either.Either<unknown, string> => {
  const bare = text.trim().replace(/^```(?:json)?\s*\n(.*)\n```$/is, "$1")
  return Either.try({
    try: () => JSON.parse(bare) as unknown,
    catch: (error) => (bare === "" ? "is empty" : `is not valid JSON (${(error as SyntaxError).message})`),
  })
}

export const decodeAnswer = <A, I>(schema: Schema.Schema<A, I>, answer: unknown): Either.Either<A, string> =>
  Either.mapLeft(Schema.decodeUnknownEither(schema)(answer), (error) => {
    const issues = ParseResult.ArrayFormatter.formatErrorSync(error)
    const field = issues[0]?.path.join(".") || "the top"
    const messages = issues.slice(0, 5).map(({ message }) => message.slice(0, 160))
    return `does not fit the schema at ${field}: ${messages.join("; ")}`
  })

export const replyFrom = (text: string, tokens?: Reply["tokens"]): Either.Either<Reply, NoReply> =>
  Either.mapBoth(parseAnswer(text), {
    onLeft: (problem) => new NoReply({ why: `The model's answer ${problem}.`, tokens }),
    onRight: (answer) => ({ answer, tokens }),
  })
