import * as Effect from "effect/Effect"
import { memoize } from "../../../base/memoize.js"
import { daysOfEdits, editsFinder, isKeptUp, type Life, WRITTEN_ONCE_DAYS } from "../../../repository/documents/life.js"
import { isAgentTooling } from "../../../repository/documents/place.js"
import { NO_RESTORATIONS } from "../../../repository/history/restored.js"
import type { GitFailed } from "../../../services/git/errors.js"
import { hasProtectedName } from "../../load/governance.js"
import type { Draft } from "../check.js"
import { firstLookAt } from "../finished/first-look.js"
import { pointsFor, type SignName, type Signs } from "../finished/weights.js"
import type { Survey } from "../survey.js"

/** Most false warnings stand in a document that was never meant to stay true of this project. */

export interface Claim extends Draft {
  /** When the code lost what it names. */
  readonly lostMs?: number
}

/** Projects copy these in from elsewhere. */
const GENERAL_GUIDANCE = /(^|\/)(skills|\.[^/]+\/rules)\/|(^|\/)\.[^/]+\/guidelines\.md$/

/** Unlike their instructions, agents' notes tell of one session. */
const AGENTS_NOTES = /(^|\/)\.?memor(y|ies)\//

/** OpenSpec merges each change into them. */
const LIVING_SPECS = /(^|\/)openspec\/specs\//

/** Guides have checklists and sections on problems too, but seldom these. */
const OF_A_RECORD: ReadonlyArray<SignName> = [
  "titleOfPlan",
  "titleOfDesign",
  "titleNumbered",
  "titleDated",
  "dateLine",
  "closedStatus",
  "allTicked",
  "mostlyTicked",
  "hasPlanParts",
  "hasStages",
  "listsChanges",
  "citesLines",
  "inWorkFolder",
  "inDatedFolder",
]

/** A plan that is being carried out is edited for weeks as well, so from these points on edits show nothing. */
const RECORD_POINTS = 10

const looksLikeRecord = (signs: Signs, edits: Life["edits"]): boolean => {
  const points = pointsFor(signs)
  if (points > 0 && daysOfEdits(edits) <= WRITTEN_ONCE_DAYS) return true
  return OF_A_RECORD.some((name) => signs.has(name)) && (points >= RECORD_POINTS || !isKeptUp(edits))
}

/** A claim is only a note in what looks like a record, and in general guidance that came after the loss. */
export const notesUnlessKeptUp = (
  { snapshot, history }: Survey,
  claims: ReadonlyArray<Claim>,
): Effect.Effect<Array<Draft>, GitFailed> =>
  Effect.gen(function* () {
    const look = firstLookAt(snapshot)
    const mayBeRecord = (path: string): boolean =>
      (!isAgentTooling(path) || AGENTS_NOTES.test(path)) &&
      !LIVING_SPECS.test(path) &&
      looksLikeRecord(look.signsOf(path), [])
    const doubtful = claims.filter(
      ({ path }) => !hasProtectedName(path) && (mayBeRecord(path) || GENERAL_GUIDANCE.test(path)),
    )
    const past = doubtful.length > 0 ? yield* history.whole : undefined
    const editsOf = memoize(past ? editsFinder(past, NO_RESTORATIONS) : () => [])
    const isNote = ({ path, lostMs = Number.POSITIVE_INFINITY }: Claim): boolean => {
      const first = editsOf(path).at(-1)
      if (!first) return false
      return mayBeRecord(path) ? looksLikeRecord(look.signsOf(path), editsOf(path)) : first.commit.timeMs > lostMs
    }
    const notes = new Set(doubtful.filter(isNote))
    return claims.map((claim) => {
      const { lostMs: _, ...draft } = claim
      return notes.has(claim) ? { ...draft, severity: "info", repair: undefined } : draft
    })
  })
