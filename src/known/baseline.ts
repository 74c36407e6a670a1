import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { BASELINE } from "../../base/our-files.js"
import { InvalidFile } from "../../base/refused.js"
import { type FileFailed, Files } from "../../services/files/files.js"
import { Git } from "../../services/git/git.js"
import type { Finding } from "../../steps/scan/finding.js"
import type { Scan } from "../../steps/scan/scan.js"
import { baselineText, Row, readBaseline, rowsIn } from "./baseline-file.js"
import { match, tracer } from "./match.js"
import { followRenames } from "./renamed-rows.js"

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
  /** As the file has them. */
  readonly rows: ReadonlyArray<Row>
  readonly accepted: ReadonlySet<Finding>
  /** Absent when no baseline is in use. */
  readonly summary?: typeof BaselineSummary.Type
  /** The file's new text, for an update. */
  readonly text?: string
}

const NEED_HISTORY = new Set(["missing-path", "missing-script", "code-drift", "lifecycle"])

const problemsOf = ({ findings }: Scan): Array<Finding> => findings.filter(({ severity }) => severity !== "info")

const compare = (scan: Scan, rows: ReadonlyArray<Row>, update: boolean, shallow: boolean): Omit<Baseline, "rows"> => {
  const ran = new Set(scan.coverage.flatMap(({ check, status }) => (status === "blocked" ? [] : check)))
  // What this run could not have found is not thereby fixed.
  const wasSought = ({ check, path }: Row): boolean =>
    ran.has(check) && scan.survey.inScope(path) && !(shallow && NEED_HISTORY.has(check))
  const problems = problemsOf(scan)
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

const stagedRows = ({ survey: { snapshot } }: Scan): ReturnType<typeof rowsIn> => {
  const bytes = snapshot.kinds.has(BASELINE) ? snapshot.read(BASELINE) : undefined
  return typeof bytes === "string" ? new InvalidFile({ file: BASELINE, problem: bytes }) : rowsIn(bytes)
}

/** Which of a scan's findings the committed baseline accepts. */
export const baselineFor = (
  scan: Scan,
  { baseline, staged }: BaselineOptions & { readonly staged?: boolean },
): Effect.Effect<Baseline, InvalidFile | FileFailed, Files | Git> =>
  Effect.gen(function* () {
    const rows = baseline === "ignore" ? undefined : yield* staged ? stagedRows(scan) : readBaseline
    if (rows === undefined && baseline !== "update") return { rows: [], accepted: new Set() }
    const followed = yield* followRenames(scan.survey, rows ?? [], problemsOf(scan), staged === true)
    return { rows: rows ?? [], ...compare(scan, followed, baseline === "update", (yield* Git).repository.shallow) }
  })

/**
 * What a change broke is accepted only by a row that the change added. An older row stands for an older fault,
 * which either is still there or was mended and must not come back unseen.
 */
export const acceptedByChange = (
  baseline: Baseline,
  broken: Scan,
  commit: string,
): Effect.Effect<Baseline, never, Git> =>
  Effect.gen(function* () {
    const { rows, summary } = baseline
    const problems = problemsOf(broken)
    if (summary === undefined || problems.length === 0) return baseline
    const name = `${commit}:${BASELINE}`
    const earlier = yield* (yield* Git).blobs([name]).pipe(
      Effect.flatMap((blobs) => rowsIn(blobs.get(name))),
      // The change may be the one that mends a damaged file.
      Effect.orElseSucceed(() => undefined),
    )
    const added = match(earlier ?? [], (row) => row, rows).gone
    const { known } = match(problems, tracer(broken.survey.snapshot), added)
    const count = (accepted: ReadonlySet<Finding>): number => problems.filter((each) => accepted.has(each)).length
    return {
      rows,
      accepted: known,
      summary: { ...summary, accepted: summary.accepted - count(baseline.accepted) + count(known) },
    }
  })

export const saveBaseline = ({ text }: Baseline): Effect.Effect<void, FileFailed, Files> =>
  text === undefined ? Effect.void : Effect.flatMap(Files, (files) => files.write(BASELINE, text))
