import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Status } from "../../base/status.js"
import { statusOf } from "../../base/status.js"
import type { Files } from "../../services/files/files.js"
import { readState } from "../../steps/stamp/stamp.js"

export const status: Effect.Effect<Status, never, Files> = Effect.zipWith(readState, Clock.currentTimeMillis, statusOf)
