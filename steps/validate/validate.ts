import type * as Brand from "effect/Brand"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import { listed } from "../../base/wording.js"
import type { Entry, Report } from "../finalize/report.js"
import { tierOf } from "../finalize/tier.js"

/** A report that `validate` has accepted. Nothing else makes one, and nothing else can be written or applied. */
export type ValidReport = Report & Brand.Brand<"ValidReport">

export class InvalidReport extends Data.TaggedError("InvalidReport")<{ readonly problems: ReadonlyArray<string> }> {
  override get message(): string {
    return `The report is not valid: ${listed(this.problems)}. Run \`dochygiene check\` to make a new one.`
  }
}

const editFits = ({ op_type, exact_edit }: Entry): boolean =>
  exact_edit.kind === op_type &&
  (exact_edit.kind !== "edit" ||
    (exact_edit.repairs.length > 0 && exact_edit.repairs.every(({ start, end }) => start <= end)))

const problemsOf = (report: Report): Array<string> => {
  const proposed = new Set(report.entries.map(({ path }) => path))
  const kinds = new Map(report.shortlist.filter(({ path }) => proposed.has(path)).map(({ path, kind }) => [path, kind]))
  const seen = new Set<string>()
  return report.entries.flatMap((entry) => {
    const repeated = seen.size === seen.add(entry.path).size
    const edits = entry.op_type === "edit" || entry.op_type === "rewrite"
    return [
      !kinds.has(entry.path) && "is not in the shortlist",
      repeated && "has two entries",
      entry.safety_tier !== tierOf(entry) && `has the tier ${entry.safety_tier}, not ${tierOf(entry)}`,
      entry.lifecycle !== undefined && entry.lifecycle.git_state !== entry.git_state && "has two git states",
      (!editFits(entry) || (edits && kinds.get(entry.path) === "directory")) &&
        `has an edit that does not fit the operation ${entry.op_type}`,
    ].flatMap((problem) => (problem ? `${entry.path} ${problem}` : []))
  })
}

export const validate = (report: Report): Effect.Effect<ValidReport, InvalidReport> =>
  Effect.suspend(() => {
    const problems = problemsOf(report)
    return problems.length === 0 ? Effect.succeed(report as ValidReport) : new InvalidReport({ problems })
  })
