/** The providers that are servers: `anthropic:` and `openai:`. Their libraries load on the first request. */
import type { APICallError, JSONSchema7, LanguageModel } from "ai"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { NoReply, replyFrom, type Send } from "./provider.js"
import { type Environment, variable } from "./spec.js"

type Kind = "anthropic" | "openai"

const PROVIDER_OPTIONS = {
  // The alternative is a forced tool call, which newer models reject.
  anthropic: { structuredOutputMode: "outputFormat" },
  // Strict mode takes no optional field. Every answer is decoded here anyway.
  openai: { strictJsonSchema: false },
}

const connect = async (
  kind: Kind,
  name: string,
  env: Environment,
): Promise<Extract<LanguageModel, { specificationVersion: "v3" }>> => {
  const prefix = kind.toUpperCase()
  const apiKey = variable(env, `${prefix}_API_KEY`)
  const address = new URL(variable(env, `${prefix}_BASE_URL`) ?? `https://api.${kind}.com`)
  const base = address.href.replace(/\/+$/, "")
  if (kind === "anthropic") {
    const { createAnthropic } = await import("@ai-sdk/anthropic")
    // Anthropic's own clients read the variable without the version, and this library wants it with.
    return createAnthropic({ apiKey, baseURL: `${base.replace(/\/v1$/, "")}/v1` })(name)
  }
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible")
  const baseURL = address.pathname === "/" ? `${base}/v1` : base
  return createOpenAICompatible({ name: "openai", apiKey, baseURL, supportsStructuredOutputs: true })(name)
}

/** The header holds seconds or a date. */
export const retryAfterMs = (header: string | undefined, nowMs: number): number | undefined => {
  const waitMs = /^[\d.]+$/.test(header ?? "") ? Number(header) * 1000 : Date.parse(header ?? "") - nowMs
  return Number.isNaN(waitMs) ? undefined : Math.max(0, waitMs)
}

const failureOf = (kind: Kind, { statusCode, message, responseHeaders }: APICallError, nowMs: number): NoReply => {
  const prefix = kind.toUpperCase()
  if (statusCode === undefined)
    return new NoReply({
      why: `Cannot reach the ${kind} server; check ${prefix}_BASE_URL. ${message}`,
      nature: "passing",
    })
  const said = `The ${kind} server answered ${statusCode}: ${message}`
  if (statusCode === 401 || statusCode === 403)
    return new NoReply({ why: `Check ${prefix}_API_KEY. ${said}`, nature: "lasting" })
  if (statusCode === 404)
    return new NoReply({ why: `Check the model's name and ${prefix}_BASE_URL. ${said}`, nature: "lasting" })
  return statusCode === 408 || statusCode === 429 || statusCode >= 500
    ? new NoReply({ why: said, nature: "passing", retryAfterMs: retryAfterMs(responseHeaders?.["retry-after"], nowMs) })
    : new NoReply({ why: said })
}

/** Chat completions put a refusal in a field of its own, which the library does not read. */
const isRefusal = (body: unknown): boolean =>
  Boolean(
    (body as { choices?: Array<{ message?: { refusal?: unknown } }> } | undefined)?.choices?.[0]?.message?.refusal,
  )

export const httpProvider =
  (kind: Kind, name: string, env: Environment): Send =>
  ({ task, instructions, input, schema }) =>
    Effect.gen(function* () {
      const ai = yield* Effect.promise(() => import("ai"))
      const nowMs = yield* Clock.currentTimeMillis
      const result = yield* Effect.tryPromise({
        try: async (abortSignal) => {
          const model = await connect(kind, name, env)
          // Below generateText, which would retry, log and parse in its own way.
          return model.doGenerate({
            prompt: [
              // Some local servers only constrain the answer by the schema, and never show it to the model.
              {
                role: "system",
                content: `${instructions}\n\nAnswer with JSON of this schema: ${JSON.stringify(schema)}`,
              },
              { role: "user", content: [{ type: "text", text: JSON.stringify(input) }] },
            ],
            responseFormat: { type: "json", name: task, schema: schema as JSONSchema7 },
            providerOptions: { [kind]: PROVIDER_OPTIONS[kind] },
            abortSignal,
          })
        },
        catch: (error) =>
          ai.APICallError.isInstance(error)
            ? failureOf(kind, error, nowMs)
            : new NoReply({ why: `The request to the ${kind} server failed: ${String(error)}` }),
      })
      const { finishReason, content, usage, response } = result
      const tokens = { input: usage.inputTokens.total ?? 0, output: usage.outputTokens.total ?? 0 }
      if (finishReason.unified === "content-filter" || isRefusal(response?.body))
        return yield* new NoReply({ why: "The model refused to answer.", tokens })
      if (finishReason.unified === "length")
        return yield* new NoReply({ why: "The model's answer was cut off at its limit of tokens.", tokens })
      return yield* replyFrom(content.map((part) => (part.type === "text" ? part.text : "")).join(""), tokens)
    })
