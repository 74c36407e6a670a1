import { createInterface, type Key } from "node:readline"

import { styleText } from "node:util"
import * as Effect from "effect/Effect"
import type { Line, Screen, Size } from "./screen.js"

// The other screen, no cursor, and no wrapping, in case a terminal draws a character wider than we measure it.
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l"
const LEAVE = "\x1b[?7h\x1b[?25h\x1b[?1049l"

/** A terminal that nobody has sized says 0. */
const sizeNow = (): Size => ({ columns: process.stderr.columns || 80, rows: process.stderr.rows || 24 })

const painted = (line: Line): string =>
  line
    .map(([text, look]) =>
      look && (look === "inverse" || !process.env.NO_COLOR) ? styleText(look, text, { validateStream: false }) : text,
    )
    .join("")

const frameOf = (lines: ReadonlyArray<Line>, { rows }: Size): string =>
  Array.from({ length: rows }, (_, row) => `\x1b[${row + 1}H\x1b[2K${painted(lines[row] ?? [])}`).join("")

const nameOf = (typed: string | undefined, { name = "" }: Key): string | undefined => {
  if (typed && !/\p{Cc}/u.test(typed)) return typed
  // A letter that comes with Ctrl or Alt is not that letter.
  return name === "enter" ? "return" : name.length > 1 ? name : undefined
}

/** However it ends, the terminal is left as it was. */
export const runScreen = <State>({ draw, press }: Screen<State>, start: State): Effect.Effect<State | undefined> =>
  Effect.suspend(() => {
    const { stdin, stderr } = process
    // It sets raw mode and decodes the keys. With no output, it echoes nothing.
    const keys = createInterface({ input: stdin, terminal: true, escapeCodeTimeout: 50 })
    const listening = new AbortController()
    return Effect.async<State | undefined>((resume) => {
      let state = start
      let due: NodeJS.Immediate | undefined
      const end = (result: Effect.Effect<State | undefined>): void => {
        listening.abort()
        resume(result)
      }
      const guarded = (work: () => void): void => {
        try {
          work()
        } catch (defect) {
          end(Effect.die(defect))
        }
      }
      // Keys that come together, as in a paste, are drawn once.
      const redraw = (): void => {
        clearImmediate(due)
        due = setImmediate(guarded, () => void stderr.write(frameOf(draw(state, sizeNow()), sizeNow())))
      }
      const onKey = (typed: string | undefined, key: Key): void =>
        guarded(() => {
          const name = nameOf(typed, key)
          const next = name === undefined ? state : press(state, name, sizeNow())
          if (next === "done" || next === "cancel") return end(Effect.succeed(next === "done" ? state : undefined))
          state = next
          redraw()
        })
      const cancel = (): void => end(Effect.succeed(undefined))
      // Ctrl-C and the end of input close the reader. Ctrl-Z would leave the shell on our screen.
      keys.on("close", cancel).on("SIGTSTP", redraw)
      stdin.on("keypress", onKey)
      stderr.on("resize", redraw)
      listening.signal.addEventListener("abort", () => {
        clearImmediate(due)
        keys.off("close", cancel)
        stdin.off("keypress", onKey)
        stderr.off("resize", redraw)
      })
      stderr.write(ENTER)
      redraw()
    }).pipe(
      Effect.ensuring(
        Effect.sync(() => {
          listening.abort()
          keys.close()
          stderr.write(LEAVE)
        }),
      ),
    )
  })
