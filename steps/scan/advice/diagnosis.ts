import { describeRemoval, type PathHistory } from "../../../repository/history/path-history.js"
import { addressOf } from "../../../repository/links/address.js"
import type { Resolver } from "../../../repository/links/resolver.js"
import { respell } from "../../../repository/links/spelling.js"
import type { Link } from "../../../services/markdown/facts.js"
import type { Repair } from "../finding.js"
import { caseFinder, guessTarget } from "./guesses.js"

export interface Diagnosis {
  readonly fix?: string
  readonly repair?: Repair
}

/** Says what became of a broken link's target and, where it can be found, how to reach it. Proof comes before guesses. */
export const diagnoser = (
  resolver: Resolver,
  histories: ReadonlyMap<string, PathHistory>,
): ((from: string, link: Link, meant: ReadonlyArray<string>) => Diagnosis) => {
  const inOtherCase = caseFinder(resolver.snapshot)
  return (from, link, meant) => {
    const repairTo = (target: string, proven: boolean, like: Link = link): Repair | undefined => {
      const text = respell(resolver, from, like, target)
      return text === undefined ? undefined : { start: link.start, end: link.end, text, leads_to: target, proven }
    }
    const history = meant.map((path) => histories.get(path)).find(Boolean)
    if (history?.movedTo) return { fix: describeRemoval(history), repair: repairTo(history.movedTo, true) }

    const recased = meant.map(inOtherCase).find(Boolean)
    if (recased) return { fix: `the letter case differs: ${recased}`, repair: repairTo(recased, true) }
    if (history) return { fix: describeRemoval(history) }

    const guess = guessTarget(resolver.snapshot, from, addressOf(link).path)
    if (!guess) return {}
    const rest = guess.fragment ? `#${guess.fragment}` : link.written.replace(/^[^#]*/, "")
    const plainRelative = { ...link, url: "file.md", written: rest }
    return { fix: `${guess.why}; probably ${guess.target}`, repair: repairTo(guess.target, false, plainRelative) }
  }
}
