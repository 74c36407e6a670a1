import { it } from "@effect/vitest"
import * as Effect from "effect/Effect"

/** A test whose body is an Effect generator. */
export const scenario = (name: string, body: () => Generator) => it.effect(name, () => Effect.gen(body as never))
