import { spawn } from "node:child_process"
import { once } from "node:events"
import { stripVTControlCharacters } from "node:util"
import { expect, onTestFinished } from "vitest"
import { shellQuoted } from "../../base/wording.js"
import { BIN, NOW } from "./repo.js"

export const KEYS = { down: "\x1b[B", right: "\x1b[C", left: "\x1b[D", end: "\x1b[F", enter: "\r" }

/** The built command in a real pseudo-terminal, which util-linux's `script` provides. */
export const inTerminal = (repo, args, columns, rows) => {
  const command = [process.execPath, BIN, ...args, "--now", NOW.toISOString()].map(shellQuoted).join(" ")
  const line = `stty cols ${columns} rows ${rows}; ${command}; code=$?; stty -a; exit $code`
  const env = { ...process.env, SHELL: "/bin/sh", TERM: "xterm" }
  const child = spawn("script", ["-qec", line, "/dev/null"], { cwd: repo.dir, env })
  onTestFinished(() => void child.kill())
  const closed = once(child, "close")
  let output = ""
  child.stdout.setEncoding("utf8").on("data", (text) => {
    output += text
  })
  /** The last whole frame or, once the screen has been left, what was printed since. */
  const shown = () => {
    const [drawn, printed] = output.slice(output.lastIndexOf("\x1b[?1049h")).split("\x1b[?1049l")
    if (printed !== undefined) return stripVTControlCharacters(printed)
    const frames = drawn.split("\x1b[1H").map((frame) => frame.split("\x1b[2K").slice(1).map(stripVTControlCharacters))
    return frames.findLast((lines) => lines.length === rows && lines.at(-1).length >= columns)?.join("\n") ?? ""
  }
  return {
    /** Types, and waits for the screen to show something. */
    type: async (keys, wanted) => {
      child.stdin.write(keys)
      await expect.poll(shown, { timeout: 120_000 }).toMatch(wanted)
      return shown()
    },
    /** Types, and waits for the command to end. */
    end: async (keys) => {
      child.stdin.write(keys)
      const [code] = await closed
      return { code, printed: shown() }
    },
  }
}
