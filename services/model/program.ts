/** The providers that are programs on this machine: `command:` and `claude:`. */
import { spawn } from "node:child_process"
import { tmpdir } from "node:os"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { toSpawn } from "../find-program.js"
import { decodeAnswer, NoReply, parseAnswer, replyFrom, type Send } from "./provider.js"
import type { Environment } from "./spec.js"

const MAX_OUTPUT_BYTES = 16 * 1024 * 1024
const SHELL_CANNOT_RUN = [126, 127]

interface Ended {
  readonly code: number | null
  readonly stdout: string
  readonly stderr: string
}

interface Launch {
  readonly cwd: string
  readonly env: Environment
  readonly shell: boolean
}

const run = (file: string, args: ReadonlyArray<string>, input: string, launch: Launch): Effect.Effect<Ended, NoReply> =>
  Effect.async((resume) => {
    // In a group of its own, so that a time-out also ends what a shell line started.
    const child = spawn(file, args, { ...launch, detached: process.platform !== "win32" })
    const stop = (): void => {
      if (child.pid !== undefined && Either.isLeft(Either.try(() => process.kill(-Number(child.pid), "SIGKILL"))))
        child.kill("SIGKILL")
    }
    const [stdout, stderr]: [Array<Buffer>, Array<Buffer>] = [[], []]
    let size = 0
    const keepIn = (chunks: Array<Buffer>) => (chunk: Buffer) => {
      size += chunk.length
      if (size <= MAX_OUTPUT_BYTES) return void chunks.push(chunk)
      stop()
      resume(new NoReply({ why: "The model's program wrote more than 16 MB." }))
    }
    const text = (chunks: Array<Buffer>): string => new TextDecoder().decode(Buffer.concat(chunks))
    child.stdout.on("data", keepIn(stdout))
    child.stderr.on("data", keepIn(stderr))
    // When the program stops reading early, its exit code tells why.
    child.stdin.on("error", () => {})
    child.stdin.end(input)
    child.on("error", ({ message }) =>
      resume(
        new NoReply({ why: `Cannot start the model's program (${message}). Is it installed?`, nature: "lasting" }),
      ),
    )
    child.on("close", (code) => resume(Effect.succeed({ code, stdout: text(stdout), stderr: text(stderr) })))
    return Effect.sync(stop)
  })

const failureOf = (name: string, { code, stderr }: Ended): NoReply => {
  const lastLine = stderr.trim().split("\n").at(-1)
  return new NoReply({
    why: `${name} ${code === null ? "was killed" : `exited with ${code}`}${lastLine ? `: ${lastLine}` : "."}`,
    nature: SHELL_CANNOT_RUN.includes(code ?? 0) ? "lasting" : undefined,
  })
}

export const commandProvider =
  (line: string, cwd: string, env: Environment): Send =>
  (request) =>
    Effect.flatMap(run(line, [], `${JSON.stringify(request)}\n`, { cwd, env, shell: true }), (ended) =>
      ended.code === 0 ? replyFrom(ended.stdout) : failureOf("The model's command", ended),
    )

const Count = Schema.optionalWith(Schema.Number, { default: () => 0, nullable: true })

const ClaudeResult = Schema.Struct({
  is_error: Schema.optional(Schema.Boolean),
  subtype: Schema.optional(Schema.String),
  result: Schema.optional(Schema.String),
  structured_output: Schema.optional(Schema.Unknown),
  usage: Schema.optional(
    Schema.Struct({
      input_tokens: Count,
      cache_creation_input_tokens: Count,
      cache_read_input_tokens: Count,
      output_tokens: Count,
    }),
  ),
})

/** `claude` attaches the file that an `@path` in its prompt names. In JSON, the escape means the same and names none. */
const withoutMentions = (input: unknown): string => JSON.stringify(input).replaceAll("@", "\\u0040")

/** It runs outside the repository, whose settings could otherwise give it hooks to run and instructions to follow. */
export const claudeProvider =
  (name: string, env: Environment): Send =>
  ({ instructions, input, schema }) =>
    Effect.gen(function* () {
      const args = [
        ["-p", "--output-format", "json", "--model", name, "--no-session-persistence"],
        // The first takes away the built-in tools, and the second those of MCP servers.
        ["--tools", "", "--strict-mcp-config"],
        // The user's settings hold their log-in. Safe mode leaves out their hooks, plugins and instructions.
        ["--setting-sources", "user", "--safe-mode"],
        ["--system-prompt", instructions, "--json-schema", JSON.stringify(schema)],
      ].flat()
      const ended = yield* run(toSpawn("claude"), args, withoutMentions(input), { cwd: tmpdir(), env, shell: false })
      if (ended.stderr.includes("unknown option '--safe-mode'"))
        return yield* new NoReply({
          why: "This claude has no --safe-mode, and would run your hooks. Run `claude update`.",
          nature: "lasting",
        })
      // With `verbose` among the user's settings, the result is the last of a list of events.
      const printed = Either.flatMap(parseAnswer(ended.stdout), (value) =>
        decodeAnswer(ClaudeResult, [value].flat().at(-1)),
      )
      if (Either.isLeft(printed))
        return yield* ended.code === 0
          ? new NoReply({ why: `The output of claude ${printed.left}.` })
          : failureOf("claude", ended)
      const { is_error, subtype, result, structured_output, usage } = printed.right
      if (is_error || ended.code !== 0) return yield* new NoReply({ why: `claude failed: ${result ?? subtype}` })
      const tokens = usage && {
        input: usage.input_tokens + usage.cache_creation_input_tokens + usage.cache_read_input_tokens,
        output: usage.output_tokens,
      }
      return structured_output ? { answer: structured_output, tokens } : yield* replyFrom(result ?? "", tokens)
    })
