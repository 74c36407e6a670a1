import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { STATE_FOLDER } from "../../base/our-files.js"
import { Refused } from "../../base/refused.js"
import { problemOf } from "../../repository/read/json-file.js"
import { type FileFailed, Files } from "../../services/files/files.js"
import type { GitFailed } from "../../services/git/errors.js"
import type { Git } from "../../services/git/git.js"
import { Report } from "../finalize/report.js"
import { InvalidReport } from "../validate/validate.js"
import { requireOurs } from "./state-folder.js"
import { REPORT_JSON } from "./write.js"

/** What `write` stored last. Anyone may have edited it since, so it comes back unvalidated. */
export const storedReport: Effect.Effect<Report, Refused | InvalidReport | GitFailed | FileFailed, Files | Git> =
  Effect.gen(function* () {
    yield* requireOurs(STATE_FOLDER)
    const bytes = yield* (yield* Files).read(REPORT_JSON)
    if (!bytes)
      return yield* new Refused({
        why: "There is no report to apply. Run `dochygiene check` first, or `dochygiene sweep` for both.",
      })
    return yield* Schema.decodeUnknown(Schema.parseJson(Report))(new TextDecoder().decode(bytes)).pipe(
      Effect.mapError(
        (error) => new InvalidReport({ problems: [`${REPORT_JSON}: ${problemOf(error).slice(0, 200)}`] }),
      ),
    )
  })
