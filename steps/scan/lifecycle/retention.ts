import { memoize } from "../../../base/memoize.js"
import { byText, parentOf } from "../../../base/paths.js"
import type { DatedUnit } from "./unit.js"

/**
 * Ranks the units of one rule under one parent directory, the newest first, from 1. A tracked unit counts only
 * tracked ones ahead of it, so that scratch work cannot push a committed run out.
 */
export const ranksOf = (units: ReadonlyArray<DatedUnit>): ReadonlyMap<DatedUnit, number> => {
  const tally = memoize((_group: string) => ({ all: 0, tracked: 0 }))
  return new Map(
    units
      .toSorted((a, b) => b.changedMs - a.changedMs || byText(b.path, a.path))
      .map((unit) => {
        const ahead = tally(`${unit.rule.order} ${parentOf(unit.path)}`)
        ahead.all++
        return [unit, unit.gitState === "untracked" ? ahead.all : ++ahead.tracked]
      }),
  )
}
