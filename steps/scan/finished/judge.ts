import * as Effect from "effect/Effect"
import { listed } from "../../../base/wording.js"
import type { Life } from "../../../repository/documents/life.js"
import { lifeFinder } from "../../../repository/documents/life.js"
import { shippedNames } from "../../../repository/documents/new-names.js"
import { isPlaceOfWork, NEIGHBOUR_SIGNS } from "../../../repository/documents/signs/folder.js"
import { HISTORY_SIGNS } from "../../../repository/documents/signs/history.js"
import type { Referred } from "../../../repository/documents/signs/links.js"
import { LINK_SIGNS } from "../../../repository/documents/signs/links.js"
import type { Paper } from "../../../repository/documents/signs/sign.js"
import { proseOf, WORDING_SIGNS } from "../../../repository/documents/signs/text.js"
import { restorations } from "../../../repository/history/restored.js"
import type { GitState } from "../../../repository/snapshot/observe.js"
import { observe } from "../../../repository/snapshot/observe.js"
import type { WorkTree } from "../../../repository/work-tree.js"
import type { Files } from "../../../services/files/files.js"
import type { GitFailed } from "../../../services/git/errors.js"
import { Git } from "../../../services/git/git.js"
import type { FirstLook } from "./first-look.js"
import { isGuide, isStillToDo, QUIET_FOR_DAYS } from "./spared.js"
import type { SignName, Signs } from "./weights.js"
import { LEAD, LEAD_AMONG_GUIDES, OFFER, pointsFor, signsIn, UNSURE, WEIGHTS } from "./weights.js"

/** Weighs text, place, history and links together, with no model. */

export interface Judgement {
  /** `held`: finished, but something depends on it. `unsure`: worth a model's opinion. */
  readonly verdict: "finished" | "held" | "unsure" | "spared"
  readonly signs: Signs
  /** Why it is not offered, worded to follow "it". */
  readonly why?: string
  /** The code and living documents that depend on it. */
  readonly holders: ReadonlyArray<string>
  /** No number of points would have it offered. */
  readonly barred: boolean
}

/** A document with all the signs that need no referrers. */
export interface Weighed extends Paper {
  readonly signs: Signs
  /** Why it cannot be offered yet, whatever it shows. */
  readonly obstacle?: string
}

const gainFrom = (...tables: ReadonlyArray<object>): number =>
  pointsFor(
    tables
      .flatMap((table) => Object.entries(table) as Array<[SignName, unknown]>)
      .filter(([name]) => WEIGHTS[name] > 0),
  )

const obstacleOf = ({ edits: [last] }: Life, state: GitState, daysSince: WorkTree["daysSince"]): string | undefined => {
  if (state !== "clean") return state === "dirty" ? "has uncommitted changes" : "is not committed"
  if (!last) return "is older than the history that this clone has"
  return daysSince(last.commit.timeMs) < QUIET_FOR_DAYS ? `was edited in the last ${QUIET_FOR_DAYS} days` : undefined
}

/** Those of the documents that may be finished work, with their text, place and history weighed. */
export const weigh = (
  { snapshot, history, head, daysSince }: WorkTree,
  look: FirstLook,
  papers: ReadonlyArray<Paper>,
  least = LEAD,
): Effect.Effect<Array<Weighed>, GitFailed, Git | Files> =>
  Effect.gen(function* () {
    const leads = papers
      .filter(({ path }) => pointsFor(look.signsOf(path)) >= least)
      .map((paper) => ({
        ...paper,
        signs: new Map([
          ...look.signsOf(paper.path),
          ...signsIn(NEIGHBOUR_SIGNS, look.neighboursOf(paper.path)).filter(
            ([name]) => name === "amongWork" || !isPlaceOfWork(paper.path),
          ),
          ...signsIn(WORDING_SIGNS, proseOf(snapshot.text(paper.path) ?? "", paper.facts)),
        ]),
      }))
      .filter(({ signs }) => pointsFor(signs) >= least + (signs.has("amongGuides") ? LEAD_AMONG_GUIDES : 0))
    if (leads.length === 0) return []
    const [past, undone, observation] = yield* Effect.all(
      [
        history.whole,
        restorations,
        observe(
          head,
          leads.map(({ path }) => path),
        ),
      ],
      { concurrency: "unbounded" },
    )
    const lifeOf = lifeFinder(past, undone, (yield* Git).repository.shallow)
    const lived = leads.map((lead) => ({ ...lead, life: lifeOf(lead) }))
    for (const { signs, life } of lived)
      for (const [name, evidence] of signsIn(HISTORY_SIGNS, life)) signs.set(name, evidence)
    // Old versions of the code are read only where they could change the verdict.
    const turnsOnIt = ({ signs }: Weighed): boolean =>
      !signs.has("shipped") &&
      !signs.has("keptUp") &&
      (signs.has("titleOfPlan") || signs.has("hasPlanParts") || signs.has("noneTicked")) &&
      pointsFor(signs) + WEIGHTS.shipped + gainFrom(LINK_SIGNS) >= OFFER &&
      (pointsFor(signs) < OFFER || isStillToDo(signs))
    const shipped = yield* shippedNames(lived.filter(turnsOnIt))
    return lived.map(({ life, ...lead }) => {
      const evidence = shipped.get(lead.path)
      if (evidence) lead.signs.set("shipped", evidence)
      return { ...lead, obstacle: obstacleOf(life, observation.of(lead.path).state, daysSince) }
    })
  })

/** Whether its referrers are worth seeking. */
export const mayBeFinished = ({ signs }: Weighed): boolean => pointsFor(signs) + gainFrom(LINK_SIGNS) >= UNSURE

export const TOO_FEW_SIGNS = "shows too few signs of finished work"

export const judgementOf = ({ signs: own, obstacle }: Weighed, referred: Referred): Judgement => {
  const signs = new Map([...own, ...signsIn(LINK_SIGNS, referred)])
  const holders = referred.by.filter(({ reliance }) => reliance !== "contents").map(({ file }) => file)
  const roadmap = referred.by.find(({ reliance }) => reliance === "to-do")
  const points = pointsFor(signs)
  const barred = obstacle !== undefined || holders.length > 0 || isStillToDo(signs) || isGuide(signs)
  const not = (verdict: Judgement["verdict"], why: string): Judgement => ({ verdict, signs, why, holders, barred })
  if (points < UNSURE) return not("spared", TOO_FEW_SIGNS)
  if (isGuide(signs)) return not("spared", "reads as a guide")
  if (obstacle) return not("spared", obstacle)
  if (roadmap && !signs.has("closedStatus") && !signs.has("allTicked"))
    return not("spared", `is listed as still to do in ${roadmap.file}`)
  const doubt = isStillToDo(signs)
    ? "is about some work, but too little shows that the work was done"
    : points < OFFER && "shows some signs of finished work, but not enough"
  if (doubt) return not(holders.length > 0 ? "spared" : "unsure", doubt)
  return holders.length > 0
    ? not("held", `is finished, but still used by ${listed(holders)}`)
    : { verdict: "finished", signs, holders, barred }
}
