import * as Effect from "effect/Effect"
import { NoReply, type Send } from "./provider.js"
import type { Environment } from "./spec.js"

export const httpProvider =
  (kind: "anthropic" | "openai", _name: string, _env: Environment): Send =>
  () =>
    Effect.fail(new NoReply({ why: `${kind}: is not available.` }))
