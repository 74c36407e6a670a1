import * as Effect from "effect/Effect"
import { dialectOf, Markdown, type ParseAside } from "../../services/markdown/markdown.js"
import { pause } from "../../services/pause.js"
import type { Pending, Snapshot } from "./snapshot.js"

/** Reads many documents at once, and shares the parsing among the cores where that is worth starting a thread. */

/** The pauses come often enough for git never to fill its pipe, and for no thread to run out of work. */
const PAUSE_EVERY_MS = 8

/** A document costs about as much to parse as so many more characters would. */
const COST_OF_ONE = 1000
const COST_OF_BATCH = 100_000
/** What must have been parsed, and seem to be left, before threads are started. */
const [SAMPLE, WORTH_THREADS] = [200_000, 3_000_000]
const BATCHES_AHEAD = 4

interface Thread {
  readonly parse: ParseAside
  readonly running: Set<Promise<unknown>>
}

const send = ({ parse, running }: Thread, batch: ReadonlyArray<Pending>): void => {
  const sent = parse(batch.map(({ text, path }) => [text, dialectOf(path)])).then((parsed) => {
    batch.forEach(({ settle }, at) => settle(parsed?.[at]))
    running.delete(sent)
  })
  running.add(sent)
}

export const readAll = (snapshot: Snapshot, paths: ReadonlyArray<string>): Effect.Effect<void, never, Markdown> =>
  Effect.gen(function* () {
    const markdown = yield* Markdown
    let threads: ReadonlyArray<Thread> | undefined
    const batch: Array<Pending> = []
    let [paused, cost, sentCost] = [performance.now(), 0, 0]
    for (const [at, path] of paths.entries()) {
      const pending = snapshot.pending(path)
      if (pending) {
        cost += COST_OF_ONE + pending.text.length
        const free = threads?.find(({ running }) => running.size < BATCHES_AHEAD)
        if (free) batch.push(pending)
        else pending.settle()
        if (free && cost - sentCost >= COST_OF_BATCH) send(free, batch.splice(0))
        if (batch.length === 0) sentCost = cost
      }
      if (performance.now() - paused < PAUSE_EVERY_MS) continue
      if (!threads && markdown.threads && cost > SAMPLE && (cost / at) * (paths.length - at) > WORTH_THREADS)
        threads = (yield* markdown.threads).map((parse) => ({ parse, running: new Set() }))
      yield* Effect.logDebug(`Reading ${at} of ${paths.length} documents`)
      yield* pause
      paused = performance.now()
    }
    for (const { settle } of batch) settle()
    yield* Effect.promise(() => Promise.all((threads ?? []).flatMap(({ running }) => [...running])))
  }).pipe(Effect.scoped)
