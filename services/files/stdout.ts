import * as fs from "node:fs"
import * as Effect from "effect/Effect"
import { failure, tolerating } from "./attempt.js"
import type { FileFailed } from "./files.js"

/** A reader such as `head` may close the pipe before we are done with it, which is no failure. */
export const print = (text: string): Effect.Effect<void, FileFailed> =>
  Effect.tryPromise({
    try: async () => {
      // Node's own stream does not notice when a file takes only the start of a write.
      if (fs.fstatSync(1).isFile()) return fs.writeFileSync(1, text)
      const error = await new Promise((resolve) => process.stdout.write(text, resolve))
      if (error) throw error
    },
    catch: (error) => failure("write", "to stdout", error),
  }).pipe(tolerating(["EPIPE"], undefined))
