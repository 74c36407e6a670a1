import { grouped } from "../../base/grouped.js"
import { addressOf } from "../../repository/links/address.js"
import type { Link } from "../../services/markdown/facts.js"
import { brokenAnchor } from "../../steps/scan/checks/broken-anchor.js"
import { brokenLink } from "../../steps/scan/checks/broken-link.js"
import type { Finding } from "../../steps/scan/finding.js"
import type { Survey } from "../../steps/scan/survey.js"

/** A link whose file or fragment does not exist. */
export interface LinkFault {
  readonly finding: Finding
  readonly link: Link
  /** The paths that would have satisfied it, the likeliest first. */
  readonly meant: ReadonlyArray<string>
  /** The file, where only the fragment is missing. */
  readonly page?: string
}

/** An error or a warning that `fix` may repair. */
export type Fault = LinkFault | { readonly finding: Finding; readonly link?: undefined }

/** A file, a folder, or a section of a document. */
export interface Place {
  readonly path: string
  /** Where there is none, a link keeps its own. An empty one drops it. */
  readonly fragment?: string
}

export const isLinkFault = (fault: Fault): fault is LinkFault => fault.link !== undefined

/** What the link is after, however it is written. */
export const deadTargetOf = ({ link, meant, page }: LinkFault): string =>
  page === undefined ? (meant[0] ?? addressOf(link).path) : `${page}#${addressOf(link).fragment}`

/** Gives each finding about a link that link. */
export const faultsOf = ({ snapshot, resolver }: Survey, findings: ReadonlyArray<Finding>): Array<Fault> =>
  [...grouped(findings, ({ path }) => path)].flatMap(([path, own]) => {
    const unclaimed = grouped(snapshot.facts(path)?.links ?? [], ({ line, written }) => `${line} ${written}`)
    return own.map((finding): Fault => {
      if (finding.check !== brokenLink.id && finding.check !== brokenAnchor.id) return { finding }
      const alike = unclaimed.get(`${finding.line} ${finding.target}`) ?? []
      // A line may hold the same destination twice, and as two kinds of link that resolve differently.
      for (let link = alike.shift(); link; link = alike.shift()) {
        const resolution = resolver.resolve(path, link)
        if (resolution.kind === "missing") return { finding, link, meant: resolution.meant }
        if (resolution.kind === "found" && finding.check === brokenAnchor.id)
          return { finding, link, meant: [], page: resolution.page }
      }
      return { finding }
    })
  })
