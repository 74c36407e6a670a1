import { BASELINE } from "../../base/our-files.js"
import { counted } from "../../base/wording.js"
import type { CheckReport } from "../known/check-report.js"
import { capped, columns, type View } from "./layout.js"

const SHOWN = 8

export const fixedRows = (view: View, { baseline }: CheckReport): Array<string> =>
  capped(view, baseline?.fixed ?? [], SHOWN, (shown) =>
    columns(
      view,
      shown.map(({ path, target = "", check }) => [path, target, check]),
      ["green", undefined, "dim"],
    ),
  )

/** What the baseline did, in a line; none when it did nothing. */
export const baselineSentence = ({ baseline }: CheckReport): Array<string> => {
  if (!baseline) return []
  const { accepted, fixed, added } = baseline
  if (added !== undefined)
    return [`Wrote ${BASELINE}: ${counted(added, "row")} added, ${fixed.length} dropped. Commit it.`]
  const sentences = [
    accepted > 0 && `The baseline accepts ${counted(accepted, "finding")} (--no-baseline).`,
    fixed.length > 0 && `To drop ${counted(fixed.length, "fixed row")}: dochygiene check --update-baseline`,
  ].filter(Boolean)
  return sentences.length > 0 ? [sentences.join(" ")] : []
}
