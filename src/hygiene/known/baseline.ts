import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type FileFailed, Files } from "../../../services/files/files.js"
import { Git } from "../../../services/git/git.js"
import type { InvalidFile } from "../../../steps/load/refused.js"
import type { Finding } from "../../../steps/scan/finding.js"
import { BASELINE } from "../../../steps/scan/references/referrers.js"
import type { Scan } from "../../../steps/scan/scan.js"
import { baselineText, Row, readBaseline } from "./baseline-file.js"
import { match, tracer } from "./match.js"

export const BaselineSummary = Schema.Struct({
  accepted: Schema.NonNegativeInt.annotations({ description: "How many findings the baseline keeps out." }),
  fixed: Schema.Array(Row).annotations({ description: "The rows that no finding matches any more." }),
  added: Schema.optional(Schema.NonNegativeInt).annotations({ description: "After an update: how many rows are new." }),
})

export interface BaselineOptions {
  /** `update` accepts every present error and warning, and writes the file. `ignore` does not read it. */
  readonly baseline?: "update" | "ignore"
}

export interface Baseline {
  readonly accepted: ReadonlySet<Finding>
  /** Absent when no baseline is in use. */
  readonly summary?: typeof BaselineSummary.Type
  /** The file's new text, for an update. */
  readonly text?: string
}

const NEED_HISTORY = new Set(["missing-path", "missing-script", "code-drift", "lifecycle"])

const compare = (scan: Scan, rows: ReadonlyArray<Row>, update: boolean, shallow: boolean): Baseline => {
  const ran = new Set(scan.coverage.flatMap(({ check, status }) => (status === "blocked" ? [] : check)))
  // What this run could not have found is not thereby fixed.
  const wasSought = ({ check, path }: Row): boolean =>
    ran.has(check) && scan.survey.inScope(path) && !(shallow && NEED_HISTORY.has(check))
  const problems = scan.findings.filter(({ severity }) => severity !== "info")
  const traceOf = tracer(scan.survey.snapshot)
  const { known, gone } = match(problems, traceOf, rows)
  const fixed = gone.filter(wasSought)
  if (!update) return { accepted: known, summary: { accepted: known.size, fixed } }
  return {
    accepted: new Set(problems),
    summary: { accepted: problems.length, fixed, added: problems.length - known.size },
    text: baselineText([...problems.map(traceOf), ...gone.filter((row) => !wasSought(row))]),
  }
}

/** Which of a scan's findings the committed baseline accepts. */
export const baselineFor = (
  scan: Scan,
  { baseline }: BaselineOptions,
): Effect.Effect<Baseline, InvalidFile | FileFailed, Files | Git> =>
  Effect.gen(function* () {
    const rows = baseline === "ignore" ? undefined : yield* readBaseline
    if (rows === undefined && baseline !== "update") return { accepted: new Set() }
    return compare(scan, rows ?? [], baseline === "update", (yield* Git).repository.shallow)
  })

export const saveBaseline = ({ text }: Baseline): Effect.Effect<void, FileFailed, Files> =>
  text === undefined ? Effect.void : Effect.flatMap(Files, (files) => files.write(BASELINE, text))
