import * as Effect from "effect/Effect"
import { Files } from "../../../services/files/files.js"
import type { FileChange, Outcome } from "./plan.js"

/** A unified diff for each file whose content would be new. */
export const diffsOf = (
  changes: ReadonlyArray<Pick<FileChange, "path" | "content" | "movedFrom">>,
): Effect.Effect<NonNullable<Outcome["diffs"]>, never, Files> =>
  Effect.gen(function* () {
    const files = yield* Files
    const { createTwoFilesPatch, FILE_HEADERS_ONLY } = yield* Effect.promise(() => import("diff"))
    return changes.flatMap(({ path, content, movedFrom = path }) => {
      const old = files.peek(movedFrom)
      const before = Buffer.isBuffer(old) ? old : Buffer.alloc(0)
      if (content === null || before.equals(content)) return []
      const options = { context: 1, headerOptions: FILE_HEADERS_ONLY, timeout: 2000 }
      const diff = createTwoFilesPatch(
        `a/${movedFrom}`,
        `b/${path}`,
        before.toString(),
        Buffer.from(content).toString(),
        undefined,
        undefined,
        options,
      )
      return [{ path, diff: diff ?? `${path}: too many changes to show\n` }]
    })
  })
