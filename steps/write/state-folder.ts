import * as Effect from "effect/Effect"
import { foldersOf } from "../../base/paths.js"
import { Refused } from "../../base/refused.js"
import { type FileFailed, Files } from "../../services/files/files.js"
import type { GitFailed } from "../../services/git/errors.js"
import { Git } from "../../services/git/git.js"

/** Refuses a folder of ours that a clone could have planted, with a report to apply or a symlink to write through. */
export const requireOurs = (folder: string): Effect.Effect<void, Refused | GitFailed, Files | Git> =>
  Effect.gen(function* () {
    const [files, git] = [yield* Files, yield* Git]
    const blocker = foldersOf(`${folder}/`).find((path) => (files.stat(path)?.kind ?? "directory") !== "directory")
    if (blocker)
      return yield* new Refused({
        why: `${blocker} must be a plain folder, and is a symlink or a file. Remove it and try again.`,
      })
    if (yield* git.tracks(folder)) {
      return yield* new Refused({
        why: `${folder} is tracked, but is only for this checkout. Run \`git rm -r --cached ${folder}\`.`,
      })
    }
  })

/** Makes a folder of ours that git does not see. */
export const openStateFolder = (folder: string): Effect.Effect<void, Refused | GitFailed | FileFailed, Files | Git> =>
  Effect.gen(function* () {
    const files = yield* Files
    yield* requireOurs(folder)
    if (files.stat(`${folder}/.gitignore`)?.kind !== "file") yield* files.write(`${folder}/.gitignore`, "*\n")
  })
