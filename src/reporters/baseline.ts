import { BASELINE } from "../../base/our-files.js"
import { counted } from "../../base/wording.js"
import type { Found } from "./found.js"
import { capped, columns, section, type View } from "./layout.js"

const SHOWN = 3

/** The rows that were fixed, and what the baseline did. */
export const baselineLines = (view: View, found: Pick<Found, "baseline" | "command">): Array<string> => {
  const fixed = found.baseline?.fixed ?? []
  const rows = capped(view, fixed, SHOWN, (shown) =>
    columns(
      view,
      shown.map(({ path, target = "", check }) => [path, target, check]),
      ["green", undefined, "dim"],
    ),
  )
  return [...section(view, `Fixed since the baseline (${fixed.length})`, rows), ...baselineSentence(found)]
}

/** What the baseline did, in a line; none when it did nothing. */
export const baselineSentence = ({ baseline, command }: Pick<Found, "baseline" | "command">): Array<string> => {
  if (!baseline) return []
  const { accepted, fixed, added } = baseline
  if (added !== undefined)
    return [`Wrote ${BASELINE}: ${counted(added, "row")} added, ${fixed.length} dropped. Commit it.`]
  const sentences = [
    accepted > 0 && `The baseline accepts ${counted(accepted, "finding")} (--no-baseline).`,
    fixed.length > 0 && `To drop ${counted(fixed.length, "fixed row")}: dochygiene ${command} --update-baseline`,
  ].filter(Boolean)
  return sentences.length > 0 ? [sentences.join(" ")] : []
}
