import * as Effect from "effect/Effect"
import { counted } from "../../../base/wording.js"
import { pathHistoriesOf } from "../../../repository/history/path-history.js"
import type { Resolver } from "../../../repository/links/resolver.js"
import { respell } from "../../../repository/links/spelling.js"
import { gitIgnored } from "../../../repository/snapshot/ignored.js"
import type { Link } from "../../../services/markdown/facts.js"
import { type Diagnosis, diagnoser } from "../advice/diagnosis.js"
import type { Check, Draft } from "../check.js"
import type { Survey } from "../survey.js"
import { isExcused } from "../survey.js"
import { describeDoubts } from "./doubts.js"

/** `[note]: remember` renders as nothing, and was never meant as a link. */
const isAside = ({ kind, uses, url }: Link): boolean =>
  kind === "definition" && uses?.length === 0 && !/\/|\.\w/.test(url)

const placeOf = (path: string, { line, written }: Link) => ({ path, line, target: written })

const fromAddress = (resolver: Resolver, from: string, link: Link, target: string): Diagnosis => {
  const text = respell(resolver, from, link, target)
  return {
    fix: `the site serves ${target} at another address${text ? `; probably ${text}` : ""}`,
    repair: text ? { start: link.start, end: link.end, text, leads_to: target, proven: false } : undefined,
  }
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
          "meant" in resolution && !isAside(link) ? [{ from, link, meant: resolution.meant, resolution }] : [],
        )
      const ignored = yield* gitIgnored(missing.flatMap(({ meant }) => meant))
      const isIgnored = (meant: ReadonlyArray<string>): boolean => meant.some((path) => ignored.has(path))
      // A site's build writes its git-ignored pages, and an agent's private instructions are ignored on purpose.
      const faults = missing.filter(
        ({ from, link, meant }) => !(isIgnored(meant) && (resolver.sites.of(from) || link.kind === "import")),
      )
      const doubtful = faults.flatMap(({ from, link, resolution }) =>
        resolution.kind === "unjudged" ? [{ from, link, doubt: resolution.doubt }] : [],
      )
      const broken = faults.flatMap(({ from, link, resolution }) =>
        resolution.kind === "missing" ? [{ from, link, ...resolution }] : [],
      )
      const diagnose = diagnoser(
        resolver,
        yield* pathHistoriesOf(
          survey,
          broken.flatMap(({ meant }) => meant),
        ),
      )

      const errors = broken.map(({ from, link, meant, beside }): Draft => {
        const { fix, repair } = beside ? fromAddress(resolver, from, link, beside) : diagnose(from, link, meant)
        const excused = isExcused(survey, from)
        return {
          ...(excused ? { severity: "info" } : {}),
          ...placeOf(from, link),
          message:
            isIgnored(meant) && !repair ? "the target is git-ignored, so a clone does not have it" : "no such file",
          fix,
          repair: excused ? undefined : repair,
        }
      })
      const notes = doubtful.map(
        ({ from, link, doubt }): Draft => ({
          severity: "info",
          ...placeOf(from, link),
          message: `no such file, but it may work, since ${doubt}`,
        }),
      )
      const judged = survey.links().filter(({ resolution }) => resolution.kind !== "unjudged")
      return {
        findings: [...errors, ...notes],
        detail: [counted(judged.length, "local link"), ...describeDoubts(resolver.sites, "route", doubtful)].join("; "),
      }
    }),
}
