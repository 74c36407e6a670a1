import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Files } from "../services/files/files.js"
import { Model, type ModelFailed } from "../services/model/model.js"

export interface ModelLiveOptions {
  /** A file that gets the answers, for `replay:FILE`. */
  readonly record?: string
  readonly maxCalls?: number
  readonly timeoutSeconds?: number
}

/**
 * The model that a SPEC names, for every tier. Keys come from the environment, but the choice of model never does,
 * so that a replay stays a replay on anyone's machine. Paths start at the current directory.
 */
export const ModelLive = (
  spec: string,
  { record, maxCalls = 100, timeoutSeconds = 300 }: ModelLiveOptions = {},
): Layer.Layer<Model, ModelFailed, Files> =>
  Layer.effect(
    Model,
    Effect.gen(function* () {
      const { openModel } = yield* Effect.promise(() => import("../services/model/live.js"))
      const env = Object.fromEntries(
        Object.entries(process.env).filter(([name]) => !name.startsWith("DOCHYGIENE_MODEL")),
      )
      return (yield* openModel({ spec, env, directory: process.cwd(), record, maxCalls, timeoutSeconds })).model
    }),
  )
