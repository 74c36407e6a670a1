/** What the user says of where things went. */
import * as Effect from "effect/Effect"
import { Refused } from "../../base/refused.js"
import type { Snapshot } from "../../repository/snapshot/snapshot.js"
import { Files } from "../../services/files/files.js"
import type { Git } from "../../services/git/git.js"
import { movedPath } from "../../steps/apply/plan/rearrangement.js"
import { namedPath } from "../hygiene/named-path.js"

export interface Move {
  readonly from: string
  readonly to: string
}

/** `OLD=NEW`. A name may hold an equals sign itself, so it is cut where NEW exists. */
export const moveNamed = (argument: string): Effect.Effect<Move, Refused, Git | Files> =>
  Effect.gen(function* () {
    const files = yield* Files
    const cuts = [...argument.matchAll(/(?<=.)=(?=.)/gs)].map(({ index }) => [
      argument.slice(0, index),
      argument.slice(index + 1),
    ])
    const moves = yield* Effect.forEach(cuts, ([from = "", to = ""]) =>
      Effect.all({ from: namedPath(from, to), to: namedPath(to) }),
    )
    const move = moves.find(({ to }) => files.stat(to || ".")) ?? moves[0]
    return move ?? (yield* new Refused({ why: `--moved takes OLD=NEW, not "${argument}".` }))
  })

/** Where a missing path is now, if a move covers it and something is there. */
export type Relocate = (path: string) => string | undefined

export const relocator = (snapshot: Snapshot, given: ReadonlyArray<Move>): Effect.Effect<Relocate, Refused> => {
  const moves = new Map(given.map(({ from, to }) => [from, to]))
  const problem = given
    .map(({ from, to }) => {
      if (!snapshot.locate(to)) return `${to} is not a file or folder that git lists`
      if (from === "") return "OLD is the whole repository"
      return moves.get(from) === to ? undefined : `${from} is given two new places`
    })
    .find(Boolean)
  if (problem) return new Refused({ why: `--moved: ${problem}. Nothing was changed.` })
  return Effect.succeed((path) => {
    const now = movedPath({ moves, deleted: new Set() }, path).replace(/^\//, "")
    return now !== path && snapshot.locate(now) ? now : undefined
  })
}
