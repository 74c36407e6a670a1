import { setTimeout } from "node:timers/promises"
import * as Effect from "effect/Effect"
import { CacheLive } from "../../services/cache/live.js"
import { runCheck } from "../../src/hygiene/run-check.js"

/** Short, so that a test can wait for its files to be trusted by their timestamps. */
const TICK_MS = 15

export const warmly = async (repo, effect, tickMs = TICK_MS) => {
  await setTimeout(TICK_MS + 5)
  return Effect.runPromise(repo.run(Effect.provide(effect, CacheLive({ tickMs }))))
}

export const warmReport = async (repo) => JSON.stringify(await warmly(repo, runCheck()))

export const coldReport = async (repo) => JSON.stringify(await Effect.runPromise(repo.run(runCheck())))
