/** Which documents get an `edit` or a `rewrite`. */
import * as Effect from "effect/Effect"
import type { Files } from "../../services/files/files.js"
import type { GitFailed } from "../../services/git/errors.js"
import type { Git } from "../../services/git/git.js"
import type { Proposal } from "../classify/proposal.js"
import { mayEdit } from "../scan/living.js"
import { type Observation, observe } from "../scan/snapshot/observe.js"
import type { Survey } from "../scan/survey.js"

/** Worded to follow the document's name. */
export const obstacleToEdit = (
  { governance, snapshot }: Survey,
  observation: Observation,
  path: string,
): string | undefined => {
  const { state, hazard } = observation.of(path)
  if (hazard || !mayEdit(governance, path)) return "is never edited"
  if (state === "untracked") return "is untracked"
  if (state !== "clean") return "has uncommitted changes"
  return snapshot.reading(path).lossy ? "is not UTF-8" : undefined
}

/** A warning for each of a model's rewrites that yields no entry. A link repair that yields none still has its finding. */
export const droppedRewrites = (
  survey: Survey,
  proposals: ReadonlyArray<Proposal>,
): Effect.Effect<Array<string>, GitFailed, Git | Files> =>
  Effect.gen(function* () {
    const paths = proposals.flatMap(({ path, op_type }) => (op_type === "rewrite" ? path : [])).sort()
    if (paths.length === 0) return []
    const observation = yield* observe(survey.head, paths)
    return paths.flatMap((path) => {
      const obstacle = obstacleToEdit(survey, observation, path)
      return obstacle ? `The model's rewrite of ${path} is dropped: it ${obstacle}.` : []
    })
  })
