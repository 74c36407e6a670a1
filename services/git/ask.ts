import * as Effect from "effect/Effect"
import { Git } from "./git.js"
import { type GitProcess, gitProcess } from "./process.js"

/** Git in the open repository, for a question that only one command asks. */
export const ask = <A, E>(question: (git: GitProcess) => Effect.Effect<A, E>): Effect.Effect<A, E, Git> =>
  Effect.flatMap(Git, ({ repository }) => question(gitProcess(repository.root)))
