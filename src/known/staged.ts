import * as Effect from "effect/Effect"
import type { Refused } from "../../base/refused.js"
import type { FileFailed, Files } from "../../services/files/files.js"
import type { GitFailed } from "../../services/git/errors.js"
import type { Version } from "../../services/git/git.js"
import { Git } from "../../services/git/git.js"
import type { Markdown } from "../../services/markdown/markdown.js"
import { isMarkdown } from "../../services/markdown/markdown.js"
import type { Loaded } from "../../steps/load/load.js"
import { runChecks } from "../../steps/scan/check.js"
import { CHECKS } from "../../steps/scan/checks/registry.js"
import { type Scan, type ScanOptions, scan, shortlistOf } from "../../steps/scan/scan.js"
import { isPruned } from "../../steps/scan/survey.js"
import { earlierThan, resurvey } from "./earlier.js"

/** The files that the change adds, edits or removes; `undefined` before the first commit. */
const touchedSince = (
  commit: string | null,
  { files }: Version,
): Effect.Effect<ReadonlySet<string> | undefined, GitFailed, Git> =>
  Effect.gen(function* () {
    if (commit === null) return undefined
    const git = yield* Git
    const [before, changed] = yield* Effect.all([git.tree(commit), git.differences(commit, true)], { concurrency: 2 })
    return new Set([...changed.map(({ path }) => path), ...[...files.keys()].filter((path) => !before.has(path))])
  }).pipe(Effect.orElseSucceed(() => undefined))

/** A scan of the documents as they would be committed. Lifetimes are judged on disk, so they have no part in it. */
export const scanStaged = (
  loaded: Loaded,
  { scope, checks = CHECKS, lifetimes }: ScanOptions,
  commit: string | null,
): Effect.Effect<Scan, GitFailed | FileFailed | Refused, Git | Files | Markdown> =>
  Effect.gen(function* () {
    const staged = Effect.flatMap((yield* Git).stagedVersion, (version) =>
      Effect.map(touchedSince(commit, version), (touched) => ({ version, touched })),
    )
    const [onDisk, { version, touched }] = yield* Effect.all([scan(loaded, { scope, lifetimes, checks: [] }), staged], {
      concurrency: "unbounded",
    })
    const { snapshot } = yield* earlierThan(onDisk.survey.snapshot, version)
    const paths = snapshot.documents.filter((path) => onDisk.survey.inScope(path) && !isPruned(loaded, path))
    const survey = resurvey(onDisk.survey, snapshot, paths)

    const onlyWrites = touched && [...touched].every((path) => isMarkdown(path) && snapshot.kinds.has(path))
    const isNarrow = (id: string): boolean =>
      touched !== undefined &&
      CHECKS.some((check) => check.id === id && (check.severity === "info" || (check.perDocument && onlyWrites))) &&
      loaded.settings.checks[id] === undefined
    const narrow = resurvey(
      onDisk.survey,
      snapshot,
      paths.filter((path) => touched?.has(path)),
    )
    const checked = yield* runChecks(
      "check",
      checks
        .filter(({ category }) => category !== "lifecycle")
        .map((check) => (isNarrow(check.id) ? { ...check, run: () => check.run(narrow) } : check)),
      survey,
    )
    const shortlist = shortlistOf(
      survey,
      paths.map((path) => ({ path, kind: "file" })),
      checked.findings,
    )
    return {
      ...onDisk,
      ...checked,
      survey,
      shortlist,
      passedOver: (check, path) => isNarrow(check) && !touched?.has(path),
    }
  })
