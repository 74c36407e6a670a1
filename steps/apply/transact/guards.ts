import { memoize } from "../../../base/memoize.js"
import type { Observation, Observed } from "../../../repository/snapshot/observe.js"
import type { FileChange, Plan, Skipped } from "./plan.js"

/** What we stage or commit must hold none of the user's own work. An untracked file stays untracked, so it is free. */
const holdsOtherWork = ({ head, index, staged, state }: Observed, commit: boolean): boolean =>
  commit ? (head ?? index) !== undefined && state !== "clean" : index !== undefined && !staged

const failureOf = (
  { path, expected, content, movedFrom, unstaged }: FileChange,
  plan: Plan,
  { of }: Observation,
  commit: boolean,
): Skipped | undefined => {
  const seen = of(path)
  const fail = (reason: Skipped["reason"], what: string, about = path): Skipped => ({
    path,
    reason,
    detail: `${about} ${what}`,
  })
  if (seen.hazard) return fail("unsafe-path", seen.hazard)
  if (expected !== null && plan.isFrozen(path)) return fail("rule-changed-since-check", "is frozen")
  if (expected === null && (seen.disk ?? seen.index)) return fail("content-changed-since-check", "already exists")
  if (expected !== (seen.disk?.sha256 ?? null)) return fail("content-changed-since-check", "changed in the meantime")
  const dirty =
    content === null || unstaged
      ? undefined
      : [path, movedFrom ?? path].find((each) => holdsOtherWork(of(each), commit))
  return dirty
    ? fail(
        "dirty-referrer",
        commit ? "has uncommitted work; commit it first" : "has unstaged work; stage or commit it first",
        dirty,
      )
    : undefined
}

export const failuresOf = (plan: Plan, observation: Observation, commit: boolean): Array<Skipped> =>
  plan.changes.flatMap((change) => failureOf(change, plan, observation, commit) ?? [])

/** The plan without the groups that touch a failed path, nor those that share a path with one of them. */
export const withoutFailed = (plan: Plan, failures: ReadonlyArray<Skipped>): Plan => {
  const groupsAt = memoize((_path: string): Array<Plan["groups"][number]> => [])
  for (const group of plan.groups) for (const path of group.touches) groupsAt(path).push(group)
  const failedPaths = new Map(failures.map((failure) => [failure.path, failure]))
  const failedGroups = new Map<Plan["groups"][number], Skipped>()
  // A map's iterator also visits what is added on the way.
  for (const [path, failure] of failedPaths) {
    for (const group of groupsAt(path).filter((each) => !failedGroups.has(each))) {
      failedGroups.set(group, { ...failure, path: group.path })
      for (const touched of group.touches) if (!failedPaths.has(touched)) failedPaths.set(touched, failure)
    }
  }
  return {
    ...plan,
    groups: plan.groups.filter((group) => !failedGroups.has(group)),
    changes: plan.changes.filter(({ path }) => !failedPaths.has(path)),
    skipped: [...plan.skipped, ...failedGroups.values()],
  }
}
