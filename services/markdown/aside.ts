import { availableParallelism } from "node:os"
import { Worker } from "node:worker_threads"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { shipped } from "../files/package.js"
import type { ParseAside } from "./markdown.js"

/** The native parser needs as deep a stack as the main thread has. */
const resourceLimits = { stackSizeMb: 8, maxYoungGenerationSizeMb: 12 }

const parsingOn = (worker: Worker): ParseAside => {
  const waiting: Array<(answer: Awaited<ReturnType<ParseAside>>) => void> = []
  let ended = false
  worker.on("message", (json: string) => waiting.shift()?.(JSON.parse(json) as Awaited<ReturnType<ParseAside>>))
  // It then exits, and the caller parses those texts itself.
  worker.on("error", () => {})
  worker.on("exit", () => {
    ended = true
    for (const answer of waiting.splice(0)) answer(undefined)
  })
  return (texts) =>
    new Promise((answer) => {
      if (ended) return answer(undefined)
      waiting.push(answer)
      worker.postMessage(texts)
    })
}

const thread = Effect.acquireRelease(
  Effect.try(() => new Worker(shipped("dist/packages/thread.cjs"), { resourceLimits, execArgv: [] })),
  (worker) => Effect.promise(() => worker.terminate()),
)

/** One thread only, since each costs memory and the main thread reads every file for them. */
export const aside: Effect.Effect<ParseAside | undefined, never, Scope.Scope> = Effect.suspend(() =>
  availableParallelism() > 1
    ? Effect.orElseSucceed(Effect.map(thread, parsingOn), () => undefined)
    : Effect.succeed(undefined),
)
