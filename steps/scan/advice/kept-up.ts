import * as Effect from "effect/Effect"
import { memoize } from "../../../base/memoize.js"
import { daysOfEdits, editsFinder, WRITTEN_ONCE_DAYS } from "../../../repository/documents/life.js"
import { isAgentTooling } from "../../../repository/documents/place.js"
import { NO_RESTORATIONS } from "../../../repository/history/restored.js"
import type { GitFailed } from "../../../services/git/errors.js"
import { hasProtectedName } from "../../load/governance.js"
import type { Draft } from "../check.js"
import { firstLookAt } from "../finished/first-look.js"
import { pointsFor } from "../finished/weights.js"
import type { Survey } from "../survey.js"

/** Most false warnings stand in a document that was written once, and was never meant to stay true of this project. */

export interface Claim extends Draft {
  /** When the code lost what it names. */
  readonly lostMs?: number
}

const IN_SKILL = /(^|\/)skills\//

/**
 * A claim is only a note if its document was written once and has some look of a record, or is a skill that came after
 * the loss, and so most likely from elsewhere.
 */
export const notesUnlessKeptUp = (
  { snapshot, history }: Survey,
  claims: ReadonlyArray<Claim>,
): Effect.Effect<Array<Draft>, GitFailed> =>
  Effect.gen(function* () {
    const look = firstLookAt(snapshot)
    const mayBeRecord = (path: string): boolean =>
      !hasProtectedName(path) && !isAgentTooling(path) && pointsFor(look.signsOf(path)) > 0
    const doubtful = claims.filter(({ path }) => mayBeRecord(path) || IN_SKILL.test(path))
    const past = doubtful.length > 0 ? yield* history.whole : undefined
    const editsOf = memoize(past ? editsFinder(past, NO_RESTORATIONS) : () => [])
    const isNote = ({ path, lostMs = Number.POSITIVE_INFINITY }: Claim): boolean => {
      const first = editsOf(path).at(-1)
      if (!first || daysOfEdits(editsOf(path)) > WRITTEN_ONCE_DAYS) return false
      return mayBeRecord(path) || first.commit.timeMs > lostMs
    }
    const notes = new Set(doubtful.filter(isNote))
    return claims.map((claim) => {
      const { lostMs: _, ...draft } = claim
      return notes.has(claim) ? { ...draft, severity: "info", repair: undefined } : draft
    })
  })
