import { groupBy } from "effect/Array"
import * as Effect from "effect/Effect"
import { nameOf, parentOf } from "../../base/paths.js"
import { pathHazards, sha256 } from "../../repository/snapshot/observe.js"
import { type FileFailed, Files } from "../../services/files/files.js"
import type { GitFailed } from "../../services/git/errors.js"
import { Git } from "../../services/git/git.js"
import type { FileChange } from "../../steps/apply/transact/plan.js"
import { archivedPath } from "./archived-path.js"

const patternFor = (name: string): string => `/${name.replace(/[\\*?[ ]/g, "\\$&").replace(/[\r\n]/g, "?")}\n`

/** Hides these names in a folder. A new `.gitignore` hides itself too, so that git sees no change at all. */
const hiding = (
  files: Files["Type"],
  folder: string,
  names: ReadonlyArray<string>,
): Effect.Effect<FileChange, FileFailed> =>
  Effect.gen(function* () {
    const path = `${folder}/.gitignore`
    const old = files.stat(path) && files.peek(path)
    if (old && !Buffer.isBuffer(old)) return yield* old
    const lead = old ? (old.at(-1) === 0x0a ? "" : "\n") : patternFor(".gitignore")
    const content = Buffer.concat([old ?? Buffer.of(), Buffer.from(lead + names.map(patternFor).join(""))])
    return { path, expected: old ? sha256(old) : null, content, untracked: true }
  })

/** Archives records that git does not list, and keeps them hidden where the pattern that hid them stops short. */
export const ignoredMoves = (
  paths: ReadonlyArray<string>,
): Effect.Effect<Array<FileChange>, FileFailed | GitFailed, Files | Git> =>
  Effect.gen(function* () {
    const [files, git] = [yield* Files, yield* Git]
    const changes: Array<FileChange> = []
    for (const path of paths) {
      const content = files.peek(path)
      if (!Buffer.isBuffer(content)) return yield* content
      changes.push(
        { path, expected: sha256(content), content: null },
        { path: archivedPath(path), expected: null, content, movedFrom: path },
      )
    }
    // Git cannot be asked about a path behind a symlink, which the transaction refuses anyway.
    const hazardAbove = pathHazards(files)
    const arrivals = paths.map(archivedPath).filter((path) => !hazardAbove(path))
    const hidden = yield* git.ignored(arrivals)
    const exposed = groupBy(
      arrivals.filter((path) => !hidden.has(path)),
      parentOf,
    )
    for (const [folder, inside] of Object.entries(exposed))
      changes.push(yield* hiding(files, folder, inside.map(nameOf)))
    return changes
  })
