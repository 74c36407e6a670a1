/** Where each fragment of the source is to be found once its sections are on other pages. */
import { memoize } from "../../../base/memoize.js"
import { anchorsOf, bare, lastLineOf } from "../../../repository/links/anchors.js"
import type { Resolver } from "../../../repository/links/resolver.js"
import type { Outline } from "../outline.js"
import type { Page } from "./pages.js"

export interface Place {
  readonly path: string
  /** Empty for the top of the page. */
  readonly fragment: string
}

/** `undefined` for a fragment that the source never had. */
export type Follow = (fragment: string) => Place | undefined

export const anchorFollower = (
  before: Resolver,
  after: Resolver,
  { path: source, facts }: Outline,
  pages: ReadonlyArray<Page>,
  archived: string,
): Follow => {
  const headingsOf = ({ snapshot, sites }: Resolver, path: string, site: string) => {
    const own = snapshot.facts(path)
    const anchors = own ? anchorsOf(own, sites.of(site)?.slugger) : []
    return (own?.headings ?? []).map((heading, at) => ({ ...heading, anchor: anchors[at] ?? "" }))
  }
  const pageAt = (line: number): string =>
    pages.find(({ sections }) => sections.some(({ start, end }) => start <= line && line <= end))?.path ?? source
  const old = headingsOf(before, source, source).map((heading) => ({ ...heading, page: pageAt(heading.line) }))
  const headingsNow = memoize((page: string) => headingsOf(after, page, page))

  return memoize((written: string): Place | undefined => {
    const fragment = written.normalize()
    const heading =
      old.find(({ anchor }) => anchor === fragment) ??
      old.find(({ anchor }) => anchor === fragment.toLowerCase().replace(/^user-content-/, ""))
    if (!heading && facts?.ids.includes(written)) {
      const page = pages.find(({ path }) => after.snapshot.facts(path)?.ids.includes(written))
      return { path: page?.path ?? archived, fragment }
    }
    // Only the archived copy still has these lines.
    if (!heading && lastLineOf(fragment) !== undefined) return { path: archived, fragment }
    // A vault, or a site whose slugs we do not know, names a heading by little more than its letters.
    const meant = heading ?? old.find(({ text }) => bare(text) === bare(fragment) && bare(text) !== "")
    if (!meant) return undefined
    const isAlike = ({ text }: { readonly text: string }): boolean => text === meant.text
    // The second "Notes" of the source may be the first on its page.
    const rank = old.filter((other) => other.page === meant.page && isAlike(other)).indexOf(meant)
    const now = headingsNow(meant.page).filter(isAlike)[rank]
    return { path: meant.page, fragment: now ? (now.anchor === meant.anchor ? fragment : now.anchor) : "" }
  })
}
