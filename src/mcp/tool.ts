import * as Effect from "effect/Effect"
import * as JSONSchema from "effect/JSONSchema"
import * as Schema from "effect/Schema"
import { Refused } from "../../base/refused.js"
import { problemOf } from "../../repository/read/json-file.js"
import { CacheLive } from "../../services/cache/live.js"
import type { Failure } from "../errors.js"
import type { Services } from "../live.js"

interface Described {
  readonly name: string
  readonly title: string
  readonly description: string
  /** It changes files that git can see. Every other tool is marked read-only. */
  readonly destructive?: true
}

export interface Tool extends Described {
  readonly inputSchema: object
  readonly call: (input: unknown) => Effect.Effect<object, Failure, Services>
}

/** An unknown argument is an error: a made-up `dry_run` must not apply anything. */
export const tool = <Input, Encoded>({
  input,
  run,
  ...described
}: Described & {
  readonly input: Schema.Schema<Input, Encoded>
  readonly run: (input: Input) => Effect.Effect<object, Failure, Services>
}): Tool => ({
  ...described,
  inputSchema: JSONSchema.make(input, { target: "jsonSchema2020-12" }),
  call: (given) =>
    Schema.decodeUnknown(input, { onExcessProperty: "error" })(given).pipe(
      Effect.mapError(
        (error) => new Refused({ why: `Bad arguments for ${described.name}: ${problemOf(error).slice(0, 300)}` }),
      ),
      Effect.flatMap(run),
    ),
})

/** The same tool, with the cache open during each call. Never for one that plans a change. */
export const cached = (plain: Tool): Tool => ({
  ...plain,
  call: (input) => Effect.provide(plain.call(input), CacheLive()),
})

export const text = (description: string): Schema.Schema<string> =>
  Schema.String.pipe(
    Schema.filter((value) => /^[^\0]{1,4096}$/.test(value) || "must have 1 to 4,096 characters, and no NUL", {
      description,
      jsonSchema: { minLength: 1, maxLength: 4096 },
    }),
  )
