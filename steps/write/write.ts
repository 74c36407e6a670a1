import * as Effect from "effect/Effect"
import { STATE_FOLDER } from "../../base/our-files.js"
import type { Refused } from "../../base/refused.js"
import { type FileFailed, Files } from "../../services/files/files.js"
import type { GitFailed } from "../../services/git/errors.js"
import type { Git } from "../../services/git/git.js"
import type { ValidReport } from "../validate/validate.js"
import { reportPage } from "./report-page.js"
import { openStateFolder } from "./state-folder.js"

export const REPORT_JSON = `${STATE_FOLDER}/report.json`
export const REPORT_PAGE = `${STATE_FOLDER}/report.md`

/** Stores the report pair, each file atomically. */
export const write = (report: ValidReport): Effect.Effect<void, Refused | GitFailed | FileFailed, Files | Git> =>
  Effect.gen(function* () {
    const files = yield* Files
    yield* openStateFolder(STATE_FOLDER)
    yield* files.write(REPORT_JSON, `${JSON.stringify(report)}\n`)
    yield* files.write(REPORT_PAGE, reportPage(report))
  })
