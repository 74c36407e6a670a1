import { grouped } from "../../../base/grouped.js"
import { counted } from "../../../base/wording.js"
import type { Sites } from "../../../repository/links/sites/find-sites.js"

export interface Doubtful {
  readonly from: string
  readonly doubt: string
}

/** For `coverage`: how many of them there are in each site, and why. */
export const describeDoubts = (sites: Sites, noun: string, doubtful: ReadonlyArray<Doubtful>): Array<string> => {
  const reasonOf = ({ from, doubt }: Doubtful): string => {
    const site = sites.of(from)
    return `${site ? `of the ${site.generator} site in ${site.root || "."} ` : ""}not judged, since ${doubt}`
  }
  return [...grouped(doubtful, reasonOf)].map(([reason, { length }]) => `${counted(length, noun)} ${reason}`)
}
