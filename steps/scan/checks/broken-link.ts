import * as Effect from "effect/Effect"
import { counted } from "../../../base/wording.js"
import { pathHistoriesOf } from "../../../repository/history/path-history.js"
import { gitIgnored } from "../../../repository/snapshot/ignored.js"
import type { Link } from "../../../services/markdown/facts.js"
import { diagnoser } from "../advice/diagnosis.js"
import type { Check, Draft } from "../check.js"
import type { Survey } from "../survey.js"
import { isExcused } from "../survey.js"

/** `[note]: remember` renders as nothing, and was never meant as a link. */
const isAside = ({ kind, uses, url }: Link): boolean =>
  kind === "definition" && uses?.length === 0 && !/\/|\.\w/.test(url)

const detailOf = ({ links, resolver }: Survey): string => {
  const unjudged = links().filter(({ resolution }) => resolution.kind === "unjudged" && resolution.why === "route")
  const bySite = resolver.sites.all.flatMap((site) => {
    const count = unjudged.filter(({ from }) => resolver.sites.of(from) === site).length
    const why = site.unknown ?? "it generates them"
    return count > 0
      ? [`${counted(count, "route")} of the ${site.generator} site in ${site.root || "."} not judged, since ${why}`]
      : []
  })
  return [
    counted(links().filter(({ resolution }) => resolution.kind !== "unjudged").length, "local link"),
    ...bySite,
  ].join("; ")
}

export const brokenLink: Check<Survey> = {
  id: "broken-link",
  category: "stale",
  severity: "error",
  class: "blocking",
  commands: ["check"],
  claim: "Every local link leads to a file or folder that git lists.",
  run: (survey) =>
    Effect.gen(function* () {
      const { resolver } = survey
      const missing = survey
        .links()
        .flatMap(({ from, link, resolution }) =>
          resolution.kind === "missing" && !isAside(link) ? [{ from, link, meant: resolution.meant }] : [],
        )
      const everyMeant = missing.flatMap(({ meant }) => meant)
      const ignored = yield* gitIgnored(everyMeant)
      const diagnose = diagnoser(resolver, yield* pathHistoriesOf(survey, everyMeant))

      const findings = missing.flatMap(({ from, link, meant }): Array<Draft> => {
        const isIgnored = meant.some((path) => ignored.has(path))
        // A site's build writes its git-ignored pages, and an agent's private instructions are ignored on purpose.
        if (isIgnored && (resolver.sites.of(from) || link.kind === "import")) return []
        const { fix, repair } = diagnose(from, link, meant)
        const excused = isExcused(survey, from)
        return [
          {
            ...(excused ? { severity: "info" } : {}),
            path: from,
            line: link.line,
            target: link.written,
            message: isIgnored ? "the target is git-ignored, so a clone does not have it" : "no such file",
            fix,
            repair: excused ? undefined : repair,
          },
        ]
      })
      return { findings, detail: detailOf(survey) }
    }),
}
