import { grouped } from "../../../base/grouped.js"
import { memoize } from "../../../base/memoize.js"
import { parentOf } from "../../../base/paths.js"
import { isAgentTooling } from "../../../repository/documents/place.js"
import type { Neighbours } from "../../../repository/documents/signs/folder.js"
import { FOLDER_SIGNS } from "../../../repository/documents/signs/folder.js"
import type { Evidence, Paper } from "../../../repository/documents/signs/sign.js"
import { proseOf, STRUCTURE_SIGNS, WORDING_SIGNS } from "../../../repository/documents/signs/text.js"
import { mayNameWork, TITLE_SIGNS } from "../../../repository/documents/signs/title.js"
import type { Snapshot } from "../../../repository/snapshot/snapshot.js"
import type { SignName, Signs } from "./weights.js"
import { pointsFor, signsIn } from "./weights.js"

/** What a document's own text and place show. It needs no git, and most documents go no further. */

/** From so many points, a document is a plan, a task or a report, and not a description of the present. */
const READS_AS_WORK = 25

const NONE: Signs = new Map()

const ownSigns = (paper: Paper, place: ReadonlyArray<[SignName, Evidence]>): Signs => {
  const { status, labelled, tasks, headings } = paper.facts
  const hasLead =
    status || labelled || tasks.ticked > 0 || headings.length > 3 || pointsFor(place) > 0 || mayNameWork(paper)
  return hasLead ? new Map([...signsIn(TITLE_SIGNS, paper), ...signsIn(STRUCTURE_SIGNS, paper), ...place]) : NONE
}

export interface FirstLook {
  readonly signsOf: (path: string) => Signs
  readonly readsAsWork: (path: string) => boolean
  readonly neighboursOf: (path: string) => Neighbours
}

export const firstLookAt = (snapshot: Snapshot): FirstLook => {
  const placeOf = memoize((folder: string) => signsIn(FOLDER_SIGNS, { path: `${folder}/` }))
  const signsOf = memoize((path: string): Signs => {
    const facts = !snapshot.isPlain(path) && snapshot.facts(path)
    return facts ? ownSigns({ path, facts }, placeOf(parentOf(path))) : NONE
  })
  const byFolder = memoize(() => grouped(snapshot.documents, parentOf))
  const byText = (path: string): boolean =>
    pointsFor([...signsOf(path)].filter(([name]) => !(name in FOLDER_SIGNS))) >= READS_AS_WORK
  const workIn = memoize((folder: string) => byFolder().get(folder)?.filter(byText).length ?? 0)
  return {
    signsOf,
    readsAsWork: (path) =>
      // What says that it is implemented or done tells of the time when it was.
      (pointsFor(signsOf(path)) >= READS_AS_WORK ||
        (signsOf(path).has("closedStatus") &&
          !signsOf(path).has("titleOfGuide") &&
          !signsOf(path).has("hasGuideParts"))) &&
      !isAgentTooling(path) &&
      !/^readme\./i.test(path),
    neighboursOf: (path) => ({
      others: (byFolder().get(parentOf(path))?.length ?? 1) - 1,
      work: workIn(parentOf(path)) - Number(byText(path)),
    }),
  }
}

const OF_A_GUIDE: ReadonlyArray<SignName> = ["hasGuideParts", "speaksToReader", "saysItExplains"]

/** Its text, whatever its name, tells a reader how to do something, and has little of a plan or a report. */
export const readsAsGuide = (snapshot: Snapshot, look: FirstLook, path: string): boolean => {
  const facts = snapshot.facts(path)
  if (!facts) return false
  const signs = [...look.signsOf(path), ...signsIn(WORDING_SIGNS, proseOf(snapshot.text(path) ?? "", facts))]
  const ofText = signs.filter(([name]) => name === "titleOfGuide" || !(name in TITLE_SIGNS))
  return signs.some(([name]) => OF_A_GUIDE.includes(name)) && pointsFor(ofText) < 0
}
