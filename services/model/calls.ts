/** What stands between a round of requests and a provider that costs money: the cap, time-outs and retries. */
import * as Effect from "effect/Effect"
import { NoReply, type Reply, type Send } from "./provider.js"

export interface Limits {
  readonly maxCalls: number
  readonly timeoutSeconds: number
}

export interface Usage {
  calls: number
  inputTokens: number
  outputTokens: number
}

const RETRIES = 2
const FIRST_WAIT_MS = 500
const LONGEST_WAIT_MS = 60_000

export const capReached = ({ maxCalls }: Limits): NoReply =>
  new NoReply({ why: `The cap of ${maxCalls} model calls is reached. Raise --max-calls, or ask about less.` })

/** A retry counts as a call. Once one request meets a lasting fault, the others fail with it and are not sent. */
export const metered = (send: Send, limits: Limits, usage: Usage): Send => {
  let lasting: NoReply | undefined
  const late = (): NoReply =>
    new NoReply({ why: `The model did not reply within ${limits.timeoutSeconds} s. Raise --model-timeout.` })
  const count = ({ tokens }: Pick<Reply, "tokens">): Effect.Effect<void> =>
    Effect.sync(() => {
      usage.inputTokens += tokens?.input ?? 0
      usage.outputTokens += tokens?.output ?? 0
    })

  const attempt = (request: Parameters<Send>[0], tried: number): ReturnType<Send> =>
    Effect.suspend(() => {
      if (lasting) return lasting
      if (usage.calls >= limits.maxCalls) return capReached(limits)
      usage.calls++
      return send(request).pipe(
        Effect.timeoutFail({ duration: limits.timeoutSeconds * 1000, onTimeout: late }),
        Effect.tapBoth({ onSuccess: count, onFailure: count }),
        Effect.catchAll((failure) => {
          const waitMs = failure.retryAfterMs ?? FIRST_WAIT_MS * 3 ** tried
          if (failure.nature === "passing" && tried < RETRIES && waitMs <= LONGEST_WAIT_MS)
            return Effect.delay(attempt(request, tried + 1), waitMs)
          if (failure.nature !== undefined) lasting ??= failure
          return Effect.fail(failure)
        }),
      )
    })
  return (request) => attempt(request, 0)
}
