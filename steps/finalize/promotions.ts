import type { Snapshot } from "../../repository/snapshot/snapshot.js"
import type { Convention } from "../load/conventions.js"
import { provingFrontMatter, provingPaths } from "../scan/lifecycle/proofs.js"
import type { Unit } from "../scan/lifecycle/unit.js"
import type { Survey } from "../scan/survey.js"
import type { Entry, PromotionCandidate } from "./report.js"

const couldAdopt = (snapshot: Snapshot, unit: Unit, { graduates_to }: Convention): boolean => {
  const { served_when_path: template, served_when_frontmatter: fields } = graduates_to
  if (template) return provingPaths(snapshot, unit.path, template).length === 0
  return fields !== undefined && unit.files.some(snapshot.facts) && !provingFrontMatter(snapshot, unit.files, fields)
}

/** For each entry that had to be judged, the conventions that would have let the scanner prove it. */
export const promotionCandidates = (
  { snapshot, lifecycle, conventions }: Survey,
  entries: ReadonlyArray<Entry>,
): Array<PromotionCandidate> =>
  entries.flatMap(({ path, category }) => {
    const unit = lifecycle.units.get(path)
    if (category !== "lifecycle" || unit?.rule.served_when === undefined) return []
    return conventions
      .filter((convention) => couldAdopt(snapshot, unit, convention))
      .map(({ name, pitch }) => ({ path, convention: name, pitch }))
  })
