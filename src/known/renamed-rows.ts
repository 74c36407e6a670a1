import * as Effect from "effect/Effect"
import { pathHistoriesOf } from "../../repository/history/path-history.js"
import type { WorkTree } from "../../repository/work-tree.js"
import { Git } from "../../services/git/git.js"
import type { Finding } from "../../steps/scan/finding.js"
import type { Row } from "./baseline-file.js"
import { earlierThan } from "./earlier.js"
import { aimOf, keyOf } from "./match.js"

/** The present name of each missing document that has one: through the history up to HEAD, then through what is not committed. */
const presentNames = (
  survey: WorkTree,
  missing: ReadonlyArray<string>,
  staged: boolean,
): Effect.Effect<ReadonlyMap<string, string | undefined>, never, Git> =>
  Effect.gen(function* () {
    if (survey.head === null || missing.length === 0) return new Map<string, never>()
    const git = yield* Git
    const version = yield* Effect.all({
      files: git.tree(survey.head),
      differences: git.differences(survey.head, staged),
    })
    const { snapshot, formerPath } = yield* earlierThan(survey.snapshot, version)
    const committed = yield* pathHistoriesOf(
      { ...survey, snapshot },
      missing.filter((path) => !snapshot.locate(path)),
    )
    const uncommitted = new Map(survey.snapshot.documents.map((path) => [formerPath(path), path]))
    return new Map(missing.map((path) => [path, uncommitted.get(committed.get(path)?.movedTo ?? path)]))
    // A clone that lacks the files to compare can still be checked.
  }).pipe(Effect.orElseSucceed(() => new Map<string, never>()))

/** The rows, with those of a renamed document under its present name, and with its links as they are now written. */
export const followRenames = (
  survey: WorkTree,
  rows: ReadonlyArray<Row>,
  findings: ReadonlyArray<Finding>,
  staged: boolean,
): Effect.Effect<ReadonlyArray<Row>, never, Git> =>
  Effect.gen(function* () {
    const missing = [...new Set(rows.map(({ path }) => path))].filter((path) => !survey.snapshot.locate(path))
    const names = yield* presentNames(survey, missing, staged)
    if (names.size === 0) return rows
    const written = new Map(findings.map((finding) => [keyOf({ ...finding, target: aimOf(finding) }), finding.target]))
    return rows.map((row) => {
      const path = names.get(row.path)
      return path
        ? { ...row, path, target: written.get(keyOf({ ...row, path, target: aimOf(row) })) ?? row.target }
        : row
    })
  })
