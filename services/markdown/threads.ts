import { availableParallelism } from "node:os"
import { Worker } from "node:worker_threads"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { shipped } from "../files/package.js"
import type { ParseAside } from "./markdown.js"

/** Each costs memory, and the main thread can feed no more. */
const MOST_THREADS = 2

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

export const threads: Effect.Effect<ReadonlyArray<ParseAside>, never, Scope.Scope> = Effect.orElseSucceed(
  Effect.replicateEffect(Effect.map(thread, parsingOn), Math.min(MOST_THREADS, availableParallelism() - 1)),
  () => [],
)
