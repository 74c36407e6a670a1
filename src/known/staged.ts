import * as Effect from "effect/Effect"
import { Git } from "../../services/git/git.js"
import { runChecks } from "../../steps/scan/check.js"
import { CHECKS } from "../../steps/scan/checks/registry.js"
import { scan, shortlistOf } from "../../steps/scan/scan.js"
import { isPruned } from "../../steps/scan/survey.js"
import { earlierThan, resurvey } from "./earlier.js"

/** A scan of the documents as they would be committed. Lifetimes are judged on disk, so they have no part in it. */
export const scanStaged: typeof scan = (loaded, { scope, checks = CHECKS } = {}) =>
  Effect.gen(function* () {
    const [onDisk, version] = yield* Effect.all([scan(loaded, { scope, checks: [] }), (yield* Git).stagedVersion], {
      concurrency: "unbounded",
    })
    const { snapshot } = yield* earlierThan(onDisk.survey.snapshot, version)
    const paths = snapshot.documents.filter((path) => onDisk.survey.inScope(path) && !isPruned(loaded, path))
    const survey = resurvey(onDisk.survey, snapshot, paths)
    const checked = yield* runChecks(
      "check",
      checks.filter(({ category }) => category !== "lifecycle"),
      survey,
    )
    const shortlist = shortlistOf(
      survey,
      paths.map((path) => ({ path, kind: "file" })),
      checked.findings,
    )
    return { ...onDisk, ...checked, survey, shortlist }
  })
