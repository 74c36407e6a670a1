import { memoize } from "../../services/memoize.js"
import { anyOf } from "./any-of.js"
import { parentOf } from "./paths.js"
import { byPrecedence, type Rule } from "./rule.js"

/** Finds the rules whose globs match a path, strongest first, without trying them all. */
export const ruleIndex = (rules: ReadonlyArray<Rule>): ((path: string) => Array<Rule>) => {
  const naming = new Map<string, Array<Rule>>()
  const starting = memoize((_folder: string): Array<Rule> => [])
  for (const rule of rules) {
    const { literal, folder } = rule.pattern
    if (literal === undefined) starting(folder).push(rule)
    else naming.set(literal, [...(naming.get(literal) ?? []), rule])
  }

  // A glob comes into view at the folder that it starts with.
  const inView: (folder: string) => ReadonlyArray<Rule> = memoize((folder: string) => {
    const above = folder === "" ? [] : inView(parentOf(folder))
    return starting(folder).length === 0 ? above : [...above, ...starting(folder)]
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
