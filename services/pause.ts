import { setImmediate } from "node:timers/promises"
import * as Effect from "effect/Effect"

/** Lets waiting input in. Without it, a child process stalls on a full pipe for as long as we compute. */
export const pause: Effect.Effect<void> = Effect.promise(() => setImmediate())
