import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as LogLevel from "effect/LogLevel"
import { printable } from "../../base/wording.js"
import type { View } from "../reporters/layout.js"

const QUIET_MS = 1500
const CLEAR_LINE = "\r\x1b[2K"

let progressShown = false

export const clearProgress = (): void => {
  if (progressShown) process.stderr.write(CLEAR_LINE)
  progressShown = false
}

/** Git's messages have lines of their own. */
export const toStderr = (text: string): void => {
  clearProgress()
  process.stderr.write(`${text.split("\n").map(printable).join("\n")}\n`)
}

/** Debug messages are progress: one line on a terminal, rewritten, and only once a run has taken a while. */
const logger = Logger.make(({ logLevel, message }) => {
  const text = [message].flat().map(String).join(" ")
  if (logLevel !== LogLevel.Debug) return toStderr(logLevel === LogLevel.Info ? text : `warning: ${text}`)
  if (!process.stderr.isTTY || performance.now() < QUIET_MS) return
  process.stderr.write(`${CLEAR_LINE}${printable(text)}…`)
  progressShown = true
})

export const StderrLog: Layer.Layer<never> = Layer.merge(
  Logger.replace(Logger.defaultLogger, logger),
  Logger.minimumLogLevel(LogLevel.Debug),
)

const WARNINGS_SHOWN = 10

export const warnOf = (warnings: ReadonlyArray<string>, { verbose }: View): Effect.Effect<void> => {
  const shown = verbose ? warnings : warnings.slice(0, WARNINGS_SHOWN)
  const more = warnings.length > shown.length ? [`${warnings.length - shown.length} more warnings (--verbose)`] : []
  return Effect.forEach([...shown, ...more], (warning) => Effect.logWarning(printable(warning)), { discard: true })
}
