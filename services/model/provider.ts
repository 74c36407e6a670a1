import { createHash } from "node:crypto"
import * as Data from "effect/Data"
import type * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as JSONSchema from "effect/JSONSchema"
import * as ParseResult from "effect/ParseResult"
import * as Schema from "effect/Schema"
import { counted } from "../../base/wording.js"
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

/** A request, and the name under which its answer is kept. */
export interface Call {
  readonly id: string
  readonly request: Request
}

export type Send = (request: Request) => Effect.Effect<Reply, NoReply>

export const requestFor = <A, I>({ name, tier, instructions, answer }: Task<A, I>, input: unknown): Request => ({
  task: name,
  tier,
  instructions,
  input,
  schema: JSONSchema.make(answer),
})

export const digest = (value: unknown, leftOut: ReadonlyArray<string> = []): string =>
  createHash("sha256")
    .update(JSON.stringify(value, (key, field: unknown) => (leftOut.includes(key) ? undefined : field)))
    .digest("hex")

/** Leaves out the instructions, the schema and our sentences, so that a recording outlives a release that rewords them. */
export const idOf = (task: string, content: unknown, wording?: ReadonlyArray<string>): string =>
  `${task}-${digest([task, content], wording).slice(0, 16)}`

const BYTES_A_TOKEN = 4

export const sizeOf = (texts: ReadonlyArray<string>): string => {
  const bytes = texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0)
  const tokens = Number(Math.ceil(bytes / BYTES_A_TOKEN).toPrecision(2))
  return `${counted(texts.length, "request")}, ${counted(bytes, "byte")} (about ${counted(tokens, "token")})`
}

/** Some chat templates open the block in the prompt, so only its end is sure. Inside JSON the tag is text. */
const REASONING = /^(?![{["`]).*?<\/think(?:ing)?>\s*/s

/** Models like to put a code fence around JSON. */
export const parseAnswer = (text: string): Either.Either<unknown, string> => {
  const answer = text.trim().replace(REASONING, "")
  if (/^<think(ing)?>/.test(answer)) return Either.left("ends before its reasoning does")
  const bare = answer.replace(/^```(?:json)?\s*\n(.*)\n```$/is, "$1")
  return Either.try({
    try: () => JSON.parse(bare) as unknown,
    catch: (error) => {
      // The parser quotes a piece of the text, and a piece of a key could not be masked.
      const cause = (error as SyntaxError).message.replace(/, (\.\.\.)?".*/s, "")
      return bare === "" ? "is empty" : `is not valid JSON${cause.startsWith('"') ? "" : ` (${cause})`}`
    },
  })
}

/** In JSON's words, and without the value that was found. */
const expectationIn = (message: string): string | undefined => {
  const type = /^Expected (.*?), actual /s.exec(message)?.[1]
  if (type === undefined || type === "undefined") return undefined
  return /^(ReadonlyArray|readonly \[)/.test(type) ? "a list" : /^[{(]/.test(type) ? "an object" : type
}

export const decodeAnswer = <A, I>(schema: Schema.Schema<A, I>, answer: unknown): Either.Either<A, string> =>
  Either.mapLeft(Schema.decodeUnknownEither(schema)(answer), (error) => {
    const issues = ParseResult.ArrayFormatter.formatErrorSync(error)
    const field = issues[0]?.path.join(".") || "the top"
    const own = issues.filter(({ path }) => path.join() === issues[0]?.path.join())
    const expected = [...new Set(own.flatMap(({ message }) => expectationIn(message) ?? []))]
    const problem = expected.length > 0 ? `expected ${expected.join(" or ")}` : own[0]?.message
    return `does not fit the schema at ${field}: ${problem}`
  })

export const replyFrom = (text: string, tokens?: Reply["tokens"]): Either.Either<Reply, NoReply> =>
  Either.mapBoth(parseAnswer(text), {
    onLeft: (problem) => new NoReply({ why: `The model's answer ${problem}.`, tokens }),
    onRight: (answer) => ({ answer, tokens }),
  })
