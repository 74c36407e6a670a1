import { homedir } from "node:os"
import { resolve } from "node:path"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type * as Schema from "effect/Schema"
import { Files } from "../files/files.js"
import { capReached, type Limits, metered, type Usage } from "./calls.js"
import { exchange } from "./exchange.js"
import { httpProvider } from "./http.js"
import { type AwaitingAnswers, type Model, ModelFailed, type ModelTier } from "./model.js"
import { claudeProvider, commandProvider } from "./program.js"
import { type Call, decodeAnswer, idOf, requestFor, type Send, sizeOf } from "./provider.js"
import { type Outcome, readRecording, replayed, writeRecording } from "./recording.js"
import { safeMessage, withoutKeys } from "./secrets.js"
import { type Environment, parseSpec, specFor } from "./spec.js"

const CONCURRENCY = 4

export interface ModelOptions extends Limits {
  /** For every tier that the environment does not name by itself. */
  readonly spec: string | undefined
  readonly env: Environment
  /** Where a command runs, and what a relative path starts from. */
  readonly directory: string
  readonly record?: string | undefined
}

type Round = <A, I>(
  calls: ReadonlyArray<Call>,
  schema: Schema.Schema<A, I>,
  concurrency: number,
) => Effect.Effect<ReadonlyArray<Outcome>, AwaitingAnswers>

const underTheCap = (calls: ReadonlyArray<Call>, { maxCalls }: Limits, usage: Usage): ReadonlyArray<Call> =>
  calls.slice(0, Math.max(0, maxCalls - usage.calls))

const oneByOne = (provider: Send, limits: Limits, usage: Usage): Round => {
  const send = metered(provider, limits, usage)
  return (calls, _schema, concurrency) =>
    Effect.gen(function* () {
      const going = underTheCap(calls, limits, usage).map(({ request }) => request)
      if (going[0])
        yield* Effect.logInfo(
          `Sending to the model (${going[0].task}): ${sizeOf(going.map((request) => JSON.stringify(request)))}.`,
        )
      let done = 0
      const outcomeOf = ({ request }: Call): Effect.Effect<Outcome> =>
        send(request).pipe(
          Effect.match({ onSuccess: ({ answer }) => ({ answer }), onFailure: ({ why }) => ({ failure: why }) }),
          Effect.tap(() => Effect.logDebug(`Asking the model to ${request.task}: ${++done} of ${calls.length}`)),
        )
      return yield* Effect.forEach(calls, outcomeOf, { concurrency })
    })
}

const throughFolder =
  (files: Files["Type"], folder: string, limits: Limits, usage: Usage): Round =>
  (calls, schema) => {
    const allowed = underTheCap(calls, limits, usage)
    return exchange(files, folder, allowed, schema).pipe(
      Effect.tap(() => (usage.calls += allowed.length)),
      Effect.map((answers) =>
        calls.map((_, at) => (at < answers.length ? { answer: answers[at] } : { failure: capReached(limits).why })),
      ),
      Effect.catchTag("FileFailed", ({ message }) => Effect.succeed(calls.map(() => ({ failure: message })))),
    )
  }

const connect = (tier: ModelTier, options: ModelOptions, usage: Usage): Effect.Effect<Round, ModelFailed, Files> =>
  Effect.gen(function* () {
    const { env, directory } = options
    const text = specFor(tier, options.spec, env)
    if (text === undefined)
      return yield* new ModelFailed({
        why: `No model is named for the ${tier} tier. Give --model, or set DOCHYGIENE_MODEL_${tier.toUpperCase()}.`,
      })
    const { kind, value } = yield* Either.mapLeft(parseSpec(text, env), (why) => new ModelFailed({ why }))
    const paid = (send: Send): Round => oneByOne(send, options, usage)
    // A shell leaves a tilde alone after the colon.
    const path = resolve(
      directory,
      value.replace(/^~(?=\/|$)/, () => env.HOME ?? homedir()),
    )
    switch (kind) {
      case "anthropic":
      case "openai":
        return paid(httpProvider(kind, value, env))
      case "claude":
        return paid(claudeProvider(value, env))
      case "command":
        return paid(commandProvider(value, directory, env))
      case "exchange":
        return throughFolder(yield* Files, path, options, usage)
      case "replay": {
        const recording = yield* readRecording(yield* Files, path)
        if (recording) return (calls) => Effect.succeed(calls.map((call) => replayed(recording, call)))
        return yield* new ModelFailed({ why: `There is no recording at ${value}. Make one with --record.` })
      }
    }
  })

/** An answer that does not fit becomes a failure here, so that a recording holds just what the run went by. */
const screened = <A, I>(outcome: Outcome, schema: Schema.Schema<A, I>, env: Environment): Outcome => {
  if ("failure" in outcome) return { failure: safeMessage(outcome.failure, env) }
  const answer: unknown = JSON.parse(withoutKeys(JSON.stringify(outcome.answer), env))
  return Either.match(decodeAnswer(schema, answer), {
    onLeft: (problem) => ({ failure: safeMessage(`The model's answer ${problem}.`, env) }),
    onRight: () => ({ answer }),
  })
}

/** A SPEC that cannot work fails each request, not the run. Only a `record` file that would be lost fails here. */
export const openModel = (
  options: ModelOptions,
): Effect.Effect<{ readonly model: Model["Type"]; readonly usage: Readonly<Usage> }, ModelFailed, Files> =>
  Effect.gen(function* () {
    const files = yield* Files
    const usage = { calls: 0, inputTokens: 0, outputTokens: 0 }
    const open = (tier: ModelTier) => Effect.either(connect(tier, options, usage))
    const rounds = yield* Effect.all({ cheap: open("cheap"), mid: open("mid"), strong: open("strong") })

    const tape = options.record === undefined ? undefined : resolve(options.directory, options.record)
    const recorded = { ...(tape === undefined ? {} : yield* readRecording(files, tape)) }
    const save = tape === undefined ? Effect.void : Effect.suspend(() => writeRecording(files, tape, recorded))
    // Saved once before anything is paid for, to learn whether it can be.
    yield* Effect.mapError(save, ({ message }) => new ModelFailed({ why: message }))

    const ask: Model["Type"]["ask"] = (task, inputs, { concurrency = CONCURRENCY, contents = inputs } = {}) =>
      Effect.gen(function* () {
        const round = rounds[task.tier]
        if (Either.isLeft(round)) return inputs.map(() => Either.left(round.left))
        const calls = inputs.map((input, at) => ({
          id: idOf(task.name, contents[at], task.wording),
          request: requestFor(task, input),
        }))
        const replies = yield* round.right(calls, task.answer, concurrency)
        const outcomes = replies.map((outcome) => screened(outcome, task.answer, options.env))
        Object.assign(recorded, Object.fromEntries(calls.map(({ id }, at) => [id, outcomes[at]])))
        yield* Effect.catchAll(save, ({ message }) => Effect.logWarning(message))
        return outcomes.map((outcome) =>
          Either.mapLeft(
            "failure" in outcome ? Either.left(outcome.failure) : decodeAnswer(task.answer, outcome.answer),
            (why) => new ModelFailed({ why }),
          ),
        )
      })
    const problem = (tier: ModelTier): string | undefined =>
      Either.match(rounds[tier], { onLeft: ({ why }) => why, onRight: () => undefined })
    return { model: { ask, problem }, usage }
  })
