import * as Effect from "effect/Effect"
import { Refused } from "../../../base/refused.js"
import { Files } from "../../../services/files/files.js"
import type { GitFailed } from "../../../services/git/errors.js"
import { Git } from "../../../services/git/git.js"

/** A commit made in any of these states would be mixed into the operation, or dropped with it. */
const OPERATIONS = [
  ["MERGE_HEAD", "A merge", "git merge --abort"],
  ["rebase-merge", "A rebase", "git rebase --abort"],
  ["rebase-apply", "A rebase or `git am`", "its --abort"],
  ["CHERRY_PICK_HEAD", "A cherry-pick", "git cherry-pick --abort"],
  ["REVERT_HEAD", "A revert", "git revert --abort"],
  ["sequencer", "A series of cherry-picks or reverts", "git cherry-pick --quit"],
  ["SQUASH_MSG", "A squash merge", "git reset --merge"],
  ["BISECT_LOG", "A bisect", "git bisect reset"],
] as const

const refuse = (why: string): Refused => new Refused({ why })

export const requireNoOperation: Effect.Effect<void, Refused | GitFailed, Git | Files> = Effect.gen(function* () {
  const [git, files] = [yield* Git, yield* Files]
  const has = (name: string): boolean => files.stat(`${git.repository.gitDir}/${name}`) !== undefined
  // With reftable, these two are refs and have no file.
  const asRefs = yield* Effect.filter(has("reftable") ? ["CHERRY_PICK_HEAD", "REVERT_HEAD"] : [], (ref) =>
    Effect.map(git.resolve(ref), Boolean),
  )
  const operation = OPERATIONS.find(([marker]) => has(marker) || asRefs.includes(marker))
  if (operation)
    return yield* refuse(`${operation[1]} is in progress. Finish it, or end it with ${operation[2]}, and try again.`)
  const conflict = [...(yield* git.index)].find(([, entry]) => entry.conflicted)
  if (conflict) return yield* refuse(`${conflict[0]} has a merge conflict. Resolve it and try again.`)
})

export const requireNoHook: Effect.Effect<void, Refused, Git> = Effect.flatMap(Git, ({ repository }) =>
  repository.insideHook
    ? refuse(
        "This is a git hook (GIT_INDEX_FILE is set), where a change would disturb your commit. Run only `dochygiene check` here.",
      )
    : Effect.void,
)

export const requireCommittable: Effect.Effect<void, Refused | GitFailed, Git> = Effect.gen(function* () {
  const git = yield* Git
  if ((yield* git.branch) === null) {
    return yield* refuse(
      "HEAD is detached, so a commit would be on no branch. Run `git switch -c NAME` first, or leave the change staged.",
    )
  }
  if (!(yield* git.hasIdentity))
    return yield* refuse("git has no identity to commit with. Set `git config user.name` and `git config user.email`.")
})
