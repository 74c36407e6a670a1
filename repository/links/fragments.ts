import { memoize } from "../../base/memoize.js"
import { counted } from "../../base/wording.js"
import type { Facts, Link } from "../../services/markdown/facts.js"
import { isMarkdown } from "../../services/markdown/markdown.js"
import { countLines } from "../../services/markdown/source.js"
import { anchorsOf, bare, githubAnchorsOf, lastLineOf } from "./anchors.js"
import type { Resolver } from "./resolver.js"
import type { FoundSite } from "./sites/find-sites.js"

export interface FragmentFault {
  readonly message: string
  /** The ids that the page does have. */
  readonly anchors: ReadonlyArray<string>
}

/** `undefined` when the fragment exists, or cannot be judged. */
export type JudgeFragment = (
  from: string,
  link: Pick<Link, "kind">,
  page: string,
  fragment: string,
) => FragmentFault | undefined

/** The top of a page, GitHub's frame around a README, footnotes, and a single-page application's routes. */
const ALWAYS = /^(_?top|readme(-ov-file)?|fn(ref)?[-:]?\w*\d.*|[/!].*)$/i

interface Ids {
  readonly anchors: ReadonlyArray<string>
  readonly has: (fragment: string) => boolean
}

const idsBy = (anchors: ReadonlyArray<string>, fold: (id: string) => string): Ids => {
  const folded = new Set(anchors.map(fold))
  return { anchors, has: (fragment) => folded.has(fold(fragment)) }
}

/** GitHub prefixes every id, and its script looks a fragment up in lower case too. */
const onGitHub = (facts: Facts): Ids =>
  idsBy(githubAnchorsOf(facts), (id) => id.toLowerCase().replace(/^user-content-/, ""))

const onSite = (facts: Facts, site: FoundSite): Ids => {
  const ids = site.slugger ? idsBy(anchorsOf(facts, site.slugger), (id) => id) : idsBy(anchorsOf(facts), bare)
  // A site at the repository's root is mostly files that are read on GitHub as well.
  if (!site.content.includes("")) return ids
  const github = onGitHub(facts)
  return { anchors: ids.anchors, has: (fragment) => ids.has(fragment) || github.has(fragment) }
}

export const fragmentJudge = ({ snapshot, sites, vaults }: Resolver): JudgeFragment => {
  const linesOf = memoize((page: string) => {
    const text = snapshot.text(page)
    return text === undefined ? undefined : countLines(text)
  })
  const idsOf = memoize((page: string) => {
    const { facts, lossy } = snapshot.reading(page)
    const site = sites.of(page)
    if (!facts || lossy || (site && facts.includes)) return undefined
    const inVault = memoize(() =>
      idsBy(
        facts.headings.map(({ text }) => text),
        bare,
      ),
    )
    return { github: memoize(() => onGitHub(facts)), site: site && memoize(() => onSite(facts, site)), inVault }
  })

  return (from, link, page, written) => {
    const fragment = written.normalize()
    if (fragment === "" || ALWAYS.test(fragment) || /\{\{|\$\{/.test(fragment)) return undefined
    const lastLine = lastLineOf(fragment)
    const ids = isMarkdown(page) ? idsOf(page) : undefined
    const judged = link.kind === "wiki" ? ids?.inVault() : sites.of(from) && ids?.site ? ids.site() : ids?.github()
    if (judged?.has(fragment)) return undefined
    if (lastLine !== undefined) {
      const lines = linesOf(page) ?? lastLine
      return lastLine > lines ? { message: `${page} has only ${counted(lines, "line")}`, anchors: [] } : undefined
    }
    // Obsidian names a heading by its text, perhaps after those above it, and a block by `^id`.
    const asNote =
      vaults.of(from) !== undefined &&
      (fragment.startsWith("^") || ids?.inVault().has(fragment.split("#").at(-1) ?? ""))
    if (!judged || asNote) return undefined
    return { message: from === page ? "no such heading" : `no such heading in ${page}`, anchors: judged.anchors }
  }
}
