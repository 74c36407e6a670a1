import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as LogLevel from "effect/LogLevel"
import * as Option from "effect/Option"
import { grouped } from "../../base/grouped.js"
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

export const StderrLog: Layer.Layer<never> = Layer.mergeAll(
  // Effect would log, as a debug message, a failure that is handled outside its own fiber.
  Layer.setUnhandledErrorLogLevel(Option.none()),
  Logger.replace(Logger.defaultLogger, logger),
  Logger.minimumLogLevel(LogLevel.Debug),
)

const WARNINGS_SHOWN = 10

/** Warnings that differ only in the file that they start with are told as one. */
const folded = (warnings: ReadonlyArray<string>): Array<string> =>
  [...grouped(warnings, (warning) => warning.replace(/^\S+\.\w+ /, "")).values()].flatMap((alike) =>
    alike.length > 3 ? `${alike[0]}; so with ${alike.length - 1} more (--verbose)` : alike,
  )

export const warnOf = (all: ReadonlyArray<string>, { verbose }: View): Effect.Effect<void> => {
  const warnings = verbose ? all : folded(all)
  const shown = verbose ? warnings : warnings.slice(0, WARNINGS_SHOWN)
  const more = warnings.length > shown.length ? [`${warnings.length - shown.length} more warnings (--verbose)`] : []
  return Effect.forEach([...shown, ...more], (warning) => Effect.logWarning(printable(warning)), { discard: true })
}
