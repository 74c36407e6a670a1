import { anyOf } from "../../base/any-of.js"
import { grouped } from "../../base/grouped.js"
import { memoize } from "../../base/memoize.js"
import { parentOf } from "../../base/paths.js"
import { byPrecedence, type Rule } from "./rule.js"

/** Finds the rules whose globs match a path, strongest first, without trying them all. */
export const ruleIndex = (rules: ReadonlyArray<Rule>): ((path: string) => Array<Rule>) => {
  const naming = grouped(rules, ({ pattern }) => pattern.literal)
  const starting = grouped(
    rules.filter(({ pattern }) => pattern.literal === undefined),
    ({ pattern }) => pattern.folder,
  )

  // A glob comes into view at the folder that it starts with.
  const inView: (folder: string) => ReadonlyArray<Rule> = memoize((folder: string) => {
    const above = folder === "" ? [] : inView(parentOf(folder))
    const own = starting.get(folder)
    return own ? [...above, ...own] : above
  })
  const candidatesIn = memoize((folder: string) => inView(folder).filter(({ pattern }) => pattern.mayMatchIn(folder)))

  // One test turns most paths away from all rules at once. The end of a needle is its most telling part.
  const anyNeedle = new RegExp(anyOf(rules.map(({ pattern }) => pattern.needle.slice(-32))))

  return (written) => {
    const path = written.normalize()
    if (!anyNeedle.test(path)) return []
    const matched = candidatesIn(parentOf(path)).filter(({ pattern }) => pattern.matches(path))
    return [...matched, ...(naming.get(path) ?? [])].sort(byPrecedence)
  }
}
