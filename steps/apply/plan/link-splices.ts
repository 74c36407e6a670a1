import type { Link } from "../../../services/markdown/facts.js"
import { candidatesIn } from "../../../services/markdown/srcset.js"
import type { Splice } from "./splice.js"

const SRCSET = /^(\s*srcset\s*=\s*(["']?))(.*)\2$/is

/** It goes with the comma after it or, when none that stays comes later, with the one before. */
const withoutCandidate = (text: string, { start, whole }: Link, cut: ReadonlySet<number>): Splice | undefined => {
  const [, lead = "", , value = ""] = SRCSET.exec(text.slice(whole.start, whole.end)) ?? []
  const from = whole.start + lead.length
  const candidates = candidatesIn(text, { start: from, end: from + value.length })
  const at = candidates.findIndex((candidate) => candidate.start === start)
  const lastToStay = candidates.findLastIndex((candidate) => !cut.has(candidate.start))
  const [before, own, after] = [candidates[at - 1], candidates[at], candidates[at + 1]]
  if (!own || lastToStay < 0) return undefined
  return at < lastToStay
    ? after && { start, end: after.start, text: "" }
    : before && { start: before.end, end: own.end, text: "" }
}

/**
 * The changes to all of a document's links. The candidates of a `srcset` share their attribute, so it is cut only when
 * none of them stays.
 */
export const linkSplices = (
  text: () => string,
  links: ReadonlyArray<Link>,
  change: (link: Link) => Array<Splice>,
): Array<Splice> => {
  const changes = links.map((link) => ({ link, splices: change(link) }))
  const cut = new Set(
    changes.flatMap(({ link, splices }) =>
      link.kind === "src" && splices[0]?.start === link.whole.start ? link.start : [],
    ),
  )
  return changes.flatMap(({ link, splices }) => (cut.has(link.start) && withoutCandidate(text(), link, cut)) || splices)
}
