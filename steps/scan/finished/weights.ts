import type { Evidence, Sign } from "../../../repository/documents/signs/sign.js"

/**
 * What each sign counts for. A document is offered from OFFER points, and a model is asked from UNSURE points.
 * `scripts/finished/fit.mjs` fits the numbers to labelled repositories; a weight never changes its direction.
 */

export const OFFER = 40
export const UNSURE = 25

/** History and links only add to what the text and the place began, and are not read for fewer points than this. */
export const LEAD = 8

/** So many more are needed in a folder of reference pages, where a title such as "git fix" is a command's name. */
export const LEAD_AMONG_GUIDES = 16

export const WEIGHTS = {
  // The title, or the file's name.
  titleSaysDone: 18,
  titleOfRecord: 17,
  titleOfPlan: 11,
  titleOfDesign: 11,
  titleOfChange: 18,
  titleNumbered: 10,
  titleDated: 18,
  titleOfGuide: -18,
  // The lines under it, the tasks and the headings.
  closedStatus: 11,
  openStatus: -3,
  dateLine: 15,
  changeLine: 10,
  upkeepLine: -4,
  allTicked: 18,
  mostlyTicked: 10,
  fewTicked: 6,
  noneTicked: 6,
  listsChanges: 10,
  givesOutcome: 14,
  statesProblem: 8,
  hasPlanParts: 6,
  hasStages: 11,
  ticksHeadings: 11,
  hasGuideParts: -6,
  citesLines: 11,
  // The wording.
  tellsOfPast: 4,
  countsTests: 9,
  speaksToReader: -10,
  saysItExplains: -10,
  // The place.
  inArchive: 29,
  inWorkFolder: 16,
  inDatedFolder: 14,
  inOutputFolder: 20,
  inOpenFolder: -4,
  inGuideFolder: -11,
  amongWork: 15,
  amongGuides: -10,
  // The history.
  shipped: 20,
  cameWithItsCode: 4,
  codeFollowed: 4,
  neverBuilt: -5,
  namesWhatIsGone: 10,
  writtenOnce: 11,
  keptUp: -16,
  leftBehind: 5,
  longLeftBehind: 4,
  /** No milder than `keptUp`, which such a clone cannot show, so that less history never makes a bolder offer. */
  pastUnknown: -18,
  // The links.
  unlinked: 8,
  onFrontPage: -6,
}

export type SignName = keyof typeof WEIGHTS

/** The signs that a document shows, with the evidence for each. */
export type Signs = ReadonlyMap<SignName, Evidence>

export const signsIn = <Input>(
  table: { readonly [Name in SignName]?: Sign<Input> },
  input: Input,
): Array<[SignName, Evidence]> =>
  (Object.keys(table) as Array<SignName>).flatMap((name) => {
    const evidence = table[name]?.(input)
    return evidence ? [[name, evidence]] : []
  })

export const pointsFor = (signs: Iterable<readonly [SignName, unknown]>): number =>
  [...signs].reduce((sum, [name]) => sum + WEIGHTS[name], 0)

/** What a person would want to hear first, whatever it weighs. */
const CONCLUSIVE: ReadonlyArray<SignName> = [
  "shipped",
  "closedStatus",
  "allTicked",
  "titleSaysDone",
  "inArchive",
  "titleOfRecord",
  "cameWithItsCode",
  "codeFollowed",
  "namesWhatIsGone",
  "longLeftBehind",
  "leftBehind",
  "writtenOnce",
]

/** The evidence in one direction, strongest first. */
export const evidenceIn = (signs: Signs, direction: 1 | -1): Array<Evidence> => {
  const rank = (name: SignName): number =>
    CONCLUSIVE.includes(name) ? 1000 - CONCLUSIVE.indexOf(name) : direction * WEIGHTS[name]
  return [...signs]
    .filter(([name]) => direction * WEIGHTS[name] > 0)
    .sort(([a], [b]) => rank(b) - rank(a))
    .map(([, evidence]) => evidence)
}
