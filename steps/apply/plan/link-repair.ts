import { memoize } from "../../../base/memoize.js"
import { joined, parentOf } from "../../../base/paths.js"
import { addressOf, percentEncoded, splitWritten } from "../../../repository/links/address.js"
import type { Resolution, Resolver } from "../../../repository/links/resolver.js"
import { namesFile } from "../../../repository/links/sites/routing.js"
import { relativeLike, respell } from "../../../repository/links/spelling.js"
import type { Link } from "../../../services/markdown/facts.js"
import { editedLinks, type LinkEdit } from "./link-edits.js"
import type { Permalink } from "./permalinks.js"
import { fateOf, movedPath, type Rearrangement } from "./rearrangement.js"
import type { Splice } from "./splice.js"

export interface Repairs {
  readonly splices: ReadonlyArray<Splice>
  /** The deleted or moved paths that made them necessary. */
  readonly causes: ReadonlyArray<string>
}

/** For any document, what keeps its links leading where they did once the files are rearranged. */
export const linkRepairer = (
  before: Resolver,
  after: Resolver,
  change: Rearrangement,
  permalink: Permalink,
): ((document: string) => Repairs) => {
  const fate = memoize((path: string) => fateOf(before.snapshot, after.snapshot, change, path))

  /** A relative link that we cannot follow, such as one to a generated file, keeps pointing at the same place. */
  const rebased = (from: string, to: string, link: Link, resolution: Resolution): string | undefined => {
    const { path } = addressOf(link)
    const isText = resolution.kind === "unjudged" && resolution.why === "text"
    const isRoute = before.sites.of(from) !== undefined && !namesFile(path)
    if (isText || isRoute || link.kind === "wiki" || /^(\/|file:|[a-z]:[\\/])/i.test(path)) return undefined
    const target = movedPath(change, joined(parentOf(from), path))
    return joined(parentOf(to), path) === target
      ? undefined
      : percentEncoded(relativeLike(path, parentOf(to), target)) + splitWritten(link)[1]
  }

  return (from) => {
    const to = movedPath(change, from)
    const causes: Array<string> = []
    const { splices } = editedLinks(before, from, (link): LinkEdit | undefined => {
      const replaced = (destination: string | undefined): LinkEdit | undefined =>
        destination ? { destination } : undefined
      const resolution = before.resolve(from, link)
      if (resolution.kind !== "found") return to === from ? undefined : replaced(rebased(from, to, link, resolution))

      // A fragment on a folder is about its README, which may be leaving the folder.
      const { path, page = path } = resolution
      const pageLeaves = link.url.includes("#") && fate(page) !== (fate(path) ?? "") + page.slice(path.length)
      const old = pageLeaves ? page : path
      const target = fate(old)
      const now = after.resolve(to, link)
      if (now.kind === "found" && now.path === target) return undefined
      causes.push(old)
      if (target === undefined) return { gone: "file", permalink: (raw) => permalink(old, raw) }
      const throughSymlink =
        resolution.named === path ? undefined : respell(after, to, link, movedPath(change, resolution.named))
      return replaced(throughSymlink ?? respell(after, to, link, target))
    })
    return { splices, causes }
  }
}
