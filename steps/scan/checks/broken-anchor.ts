import * as Effect from "effect/Effect"
import { memoize } from "../../../base/memoize.js"
import { counted } from "../../../base/wording.js"
import { addressOf, percentEncoded, splitWritten } from "../../../repository/links/address.js"
import { fragmentVerdicts } from "../../../repository/links/fragments.js"
import { nearAnchorFinder } from "../advice/near-anchor.js"
import type { Check, Draft } from "../check.js"
import type { Survey } from "../survey.js"
import { isExcused } from "../survey.js"
import { type Doubtful, describeDoubts } from "./doubts.js"

export const brokenAnchor: Check<Survey> = {
  id: "broken-anchor",
  category: "stale",
  severity: "error",
  class: "blocking",
  commands: ["check"],
  claim: "Every fragment names a heading, an id or a range of lines that its target has.",
  run: (survey) =>
    Effect.sync(() => {
      const { links, resolver } = survey
      const judge = fragmentVerdicts(resolver)
      const doubtful: Array<Doubtful> = []
      const nearAmong = memoize(nearAnchorFinder)
      const withFragment = links().filter(
        ({ link, resolution }) => resolution.kind === "found" && link.url.includes("#"),
      )
      const findings = withFragment.flatMap(({ from, link, resolution }): Array<Draft> => {
        const { fragment, tag } = addressOf(link)
        const page = resolution.kind === "found" ? resolution.page : undefined
        const fault = page === undefined ? undefined : judge(from, link, page, fragment)
        if (page === undefined || !fault) return []
        const doubt = fault === "filled" ? "an include or a macro fills the page" : fault.doubt
        if (doubt) doubtful.push({ from, doubt })
        if (fault === "filled") return []
        const near = nearAmong(fault.anchors)(fragment)
        const excused = doubt !== undefined || isExcused(survey, from)
        const before = tag ? splitWritten(link)[0] : link.written.replace(/#.*/s, "")
        const text = near && `${before}#${link.kind === "wiki" ? near : percentEncoded(near)}`
        return [
          {
            ...(excused ? { severity: "info" } : {}),
            path: from,
            line: link.line,
            target: link.written,
            message: doubt ? `${fault.message}, but it may work, since ${doubt}` : fault.message,
            fix: near && `probably #${near}`,
            repair:
              text && !excused ? { start: link.start, end: link.end, text, leads_to: page, proven: false } : undefined,
          },
        ]
      })
      return {
        findings,
        detail: [
          counted(withFragment.length, "fragment"),
          ...describeDoubts(resolver.sites, "fragment", doubtful),
        ].join("; "),
      }
    }),
}
