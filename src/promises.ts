import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as LogLevel from "effect/LogLevel"
import type { Report } from "../steps/finalize/report.js"
import type { CheckOptions } from "./hygiene/check.js"
import { runCheck } from "./hygiene/run-check.js"
import { atTime, Live } from "./live.js"
import { ModelLive } from "./model-live.js"

export interface PromiseCheckOptions extends Pick<CheckOptions, "scope" | "category"> {
  /** Any directory inside the repository. The default is the current one. */
  readonly directory?: string
  /** Fixes the clock. */
  readonly now?: Date
  /** A SPEC, as `--model` takes. With none, no model is asked, whatever the environment says. */
  readonly model?: string
  /** A file that gets the model's answers, for `replay:FILE`. */
  readonly record?: string
}

/** `dochygiene check`, for programs that do not use Effect. It prints nothing, and rejects with one of our errors. */
export const check = async ({
  directory = ".",
  now,
  model,
  record,
  ...options
}: PromiseCheckOptions = {}): Promise<Report> => {
  const program = runCheck(options).pipe(
    atTime(now),
    Effect.provide(
      Layer.provideMerge(model === undefined ? Layer.empty : ModelLive(model, { record }), Live(directory)),
    ),
    Logger.withMinimumLogLevel(LogLevel.None),
  )
  return Either.getOrThrowWith(await Effect.runPromise(Effect.either(program)), (failure) => failure)
}
