import * as Effect from "effect/Effect"
import { FileFailed } from "./files.js"

export const codeOf = (error: unknown): string =>
  error instanceof Error && "code" in error ? String(error.code) : "UNKNOWN"

/** Node words its errors as `CODE: cause, call 'path'`; the call and the absolute path are left out. */
export const failure = (action: string, path: string, error: unknown): FileFailed =>
  new FileFailed({
    action,
    path,
    code: codeOf(error),
    detail: (error instanceof Error ? error.message : String(error)).replace(/^[A-Z]+: ([^,]*).*/s, "$1"),
  })

export const attempt = <A>(action: string, path: string, call: () => A): Effect.Effect<A, FileFailed> =>
  Effect.try({ try: call, catch: (error) => failure(action, path, error) })

/** Turns the listed causes into a value. */
export const tolerating =
  <B>(codes: ReadonlyArray<string>, value: B) =>
  <A>(effect: Effect.Effect<A, FileFailed>): Effect.Effect<A | B, FileFailed> =>
    Effect.catchIf(
      effect,
      (error) => codes.includes(error.code),
      () => Effect.succeed(value),
    )
