import * as Effect from "effect/Effect"
import * as Logger from "effect/Logger"
import * as LogLevel from "effect/LogLevel"

export const warningsInto = (said) => (effect) => {
  const logger = Logger.make(({ message }) => said.push(String(message)))
  return effect.pipe(
    Logger.withMinimumLogLevel(LogLevel.Warning),
    Effect.provide(Logger.replace(Logger.defaultLogger, logger)),
  )
}
