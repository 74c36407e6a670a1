import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Logger from "effect/Logger"
import * as LogLevel from "effect/LogLevel"
import type { Report } from "../steps/finalize/report.js"
import { type CheckOptions, check as checkWorkflow } from "./hygiene/check.js"
import { atTime, Live } from "./live.js"

export interface PromiseCheckOptions extends Pick<CheckOptions, "scope" | "category"> {
  /** Any directory inside the repository. The default is the current one. */
  readonly directory?: string
  /** Fixes the clock. */
  readonly now?: Date
}

/** `dochygiene check`, for programs that do not use Effect. It prints nothing, and rejects with one of our errors. */
export const check = async ({ directory = ".", now, ...options }: PromiseCheckOptions = {}): Promise<Report> => {
  const program = checkWorkflow(options).pipe(
    atTime(now),
    Effect.provide(Live(directory)),
    Logger.withMinimumLogLevel(LogLevel.None),
  )
  return Either.getOrThrowWith(await Effect.runPromise(Effect.either(program)), (failure) => failure)
}
