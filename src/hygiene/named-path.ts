import { isAbsolute } from "node:path"
import * as Effect from "effect/Effect"
import { climbsOut, joined } from "../../base/paths.js"
import { Refused } from "../../base/refused.js"
import { Files } from "../../services/files/files.js"
import { fromRoot, withSlashes } from "../../services/files/typed-path.js"
import { Git } from "../../services/git/git.js"

/** On macOS a shell may complete a name with its accents apart, which git composes if it is set to. */
const asGitSpells = (typed: string): Effect.Effect<string, never, Git> =>
  Effect.gen(function* () {
    const path = withSlashes(typed)
    if (path === path.normalize()) return path
    const setting = yield* Effect.orElseSucceed((yield* Git).config("core.precomposeUnicode", "bool"), () => "false")
    return setting === "true" ? path.normalize() : path
  })

/**
 * The repository path that a user means by an argument. Our output names paths from the root and a shell completes
 * them from the current folder, so in a subfolder both work, unless both exist. A path that is yet to exist is read
 * the same way as the argument `typedLike`.
 */
export const namedPath = (typed: string, typedLike = typed): Effect.Effect<string, Refused, Git | Files> =>
  Effect.gen(function* () {
    const [{ repository }, files] = [yield* Git, yield* Files]
    const [argument, like] = [yield* asGitSpells(typed), yield* asGitSpells(typedLike)]
    const { root, prefix } = repository
    const explicit = (text: string): boolean => /^\.\.?(\/|$)/.test(text)
    const [here, atRoot] = [prefix, ""].map((base) => files.stat(joined(base, like)) !== undefined)
    if (prefix !== "" && here && atRoot && !explicit(like) && !isAbsolute(like)) {
      return yield* new Refused({
        why: `${like} exists both here and at the repository's root. Write ./${like} for this one, or run from the root.`,
      })
    }
    const fromHere = explicit(argument) || explicit(like) || isAbsolute(like) || here
    const path = isAbsolute(argument) ? fromRoot(root, argument) : joined(fromHere ? prefix : "", argument)
    return path === undefined || climbsOut(path) || argument === ""
      ? yield* new Refused({ why: `"${argument}" is not inside the repository.` })
      : path
  })
