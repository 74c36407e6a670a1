import type { InvalidFile, Refused } from "../base/refused.js"
import type { Busy, FileFailed } from "../services/files/files.js"
import type { GitFailed, NoRepository } from "../services/git/errors.js"
import type { AwaitingAnswers, ModelFailed } from "../services/model/model.js"
import type { RollbackFailed } from "../steps/apply/transact/journal.js"
import type { InvalidReport } from "../steps/validate/validate.js"

/** Every way in which a workflow stops short. Each has a message for the user, and is exit code 2. */
export type Failure =
  | Refused
  | InvalidFile
  | InvalidReport
  | NoRepository
  | GitFailed
  | FileFailed
  | Busy
  | RollbackFailed
  | ModelFailed
  | AwaitingAnswers
