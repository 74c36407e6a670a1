import * as Effect from "effect/Effect"
import { memoize } from "../../../base/memoize.js"
import { climbsOut, joined, nameOf } from "../../../base/paths.js"
import { progressOf } from "../../../repository/documents/progress.js"
import { referrersOf } from "../../../repository/links/referrers.js"
import type { Resolver } from "../../../repository/links/resolver.js"
import { stillHiding } from "../../../repository/snapshot/ignored.js"
import { observe } from "../../../repository/snapshot/observe.js"
import type { WorkTree } from "../../../repository/work-tree.js"
import { Files } from "../../../services/files/files.js"
import type { GitFailed } from "../../../services/git/errors.js"
import type { Git } from "../../../services/git/git.js"
import { isMarkdown } from "../../../services/markdown/markdown.js"
import type { Governance } from "../../load/governance.js"
import { isLiving } from "../living.js"
import { dated } from "./age.js"
import { proofsOf } from "./proofs.js"
import { ranksOf } from "./retention.js"
import { isOffered, stateOf } from "./state.js"
import { type AssessedUnit, unitsOf } from "./unit.js"

export interface Lifecycle {
  readonly units: ReadonlyMap<string, AssessedUnit>
  /** The files that refer to a unit. They are sought on first use, for all units at once. */
  readonly referrers: (unit: string) => ReadonlyArray<string>
  /** The files that might refer to one, and cannot be read. */
  readonly unread: () => ReadonlyArray<string>
}

/** Every unit of the repository, whatever the scope: a unit's rank depends on its neighbours. */
export const assess = (
  tree: WorkTree,
  governance: Governance,
  resolver: Resolver,
): Effect.Effect<Lifecycle, GitFailed, Git | Files> =>
  Effect.gen(function* () {
    const { snapshot } = tree
    const files = yield* Files
    const staying = yield* stillHiding(snapshot.paths.filter((path) => governance.standing(path).kind === "deletable"))
    const found = unitsOf(
      snapshot.paths.filter((path) => !staying.has(path)),
      governance,
    )
    const observation = yield* observe(
      tree.head,
      found.flatMap((unit) => unit.files),
    )
    const units = yield* dated(tree, observation, found)
    const [ranks, proofOf] = [ranksOf(units), proofsOf(snapshot, units)]
    const sought = memoize(() => referrersOf(resolver, units))
    // A tool's pointer to its current work is often git-ignored, so it is read from the disk.
    const pointer = memoize((path: string) => {
      const bytes = climbsOut(joined(path)) ? undefined : files.peek(joined(path))
      return Buffer.isBuffer(bytes) ? bytes.toString() : ""
    })

    const assessed = units.map((unit): AssessedUnit => {
      const { served_when, held_by } = unit.rule
      const evidence = {
        ...unit,
        rank: ranks.get(unit) ?? 1,
        proof: proofOf(unit),
        progress: served_when === undefined ? undefined : progressOf(snapshot, unit),
        held: held_by !== undefined && pointer(held_by).includes(nameOf(unit.path)),
      }
      const state = stateOf(evidence)
      const relied = (): boolean => sought()(unit.path).some((file) => isMarkdown(file) && isLiving(governance, file))
      const spared = unit.rule.unless_referenced && isOffered(state) && (resolver.sites.of(unit.path) || relied())
      const wanted = spared || (state === "stalled" && relied())
      return { ...evidence, state: wanted ? "open" : state }
    })
    return {
      units: new Map(assessed.map((unit) => [unit.path, unit])),
      referrers: (unit) => sought()(unit),
      unread: () => sought().unread,
    }
  })
