import * as Effect from "effect/Effect"
import { memoize } from "../../base/memoize.js"
import { foldersOf, isInside, nameOf, parentOf } from "../../base/paths.js"
import { Files } from "../../services/files/files.js"
import type { GitFailed } from "../../services/git/errors.js"
import { Git } from "../../services/git/git.js"

/** Those of the paths that git ignores, as files or as folders, whether or not they exist. */
export const gitIgnored = (paths: Iterable<string>): Effect.Effect<ReadonlySet<string>, GitFailed, Git | Files> =>
  Effect.gen(function* () {
    const [git, files] = [yield* Git, yield* Files]
    const isSymlink = memoize((path: string) => files.stat(path)?.kind === "symlink")
    const questions = [...new Set(paths)]
      .filter((path) => path !== "" && !path.includes("\0"))
      .map((path) => {
        // Git dies on a path beyond a symlink, so the symlink answers for it.
        const symlink = [...foldersOf(path), path].find(isSymlink)
        return { path, forms: symlink ? [symlink] : [path, `${path}/`] }
      })
    const ignored = yield* git.ignored(questions.flatMap(({ forms }) => forms))
    return new Set(questions.filter(({ forms }) => forms.some((form) => ignored.has(form))).map(({ path }) => path))
  })

/** Those of the files that are a `.gitignore` with ignored files beneath it. Without it, git would start to see them. */
export const stillHiding = (files: ReadonlyArray<string>): Effect.Effect<ReadonlySet<string>, GitFailed, Git> =>
  Effect.gen(function* () {
    const ignoreFiles = files.filter((file) => nameOf(file) === ".gitignore")
    const hidden = ignoreFiles.length === 0 ? [] : yield* (yield* Git).listIgnored
    return new Set(ignoreFiles.filter((file) => hidden.some((path) => isInside(path, parentOf(file)))))
  })
