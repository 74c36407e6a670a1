/** What a model is told about a cluster, and about a rule. The only text in it is Markdown. */
import * as Effect from "effect/Effect"
import { referrersOf } from "../../repository/links/referrers.js"
import { observe } from "../../repository/snapshot/observe.js"
import type { Files } from "../../services/files/files.js"
import type { GitFailed } from "../../services/git/errors.js"
import type { Git } from "../../services/git/git.js"
import { cut } from "../../steps/classify/candidates.js"
import { dated } from "../../steps/scan/lifecycle/age.js"
import type { Survey } from "../../steps/scan/survey.js"
import { type Cluster, sampleOf } from "./clusters.js"
import type { Trial } from "./trial.js"

const [PATHS, EXCERPTS, EXCERPT_CHARACTERS, TITLE_CHARACTERS] = [10, 3, 450, 80]

export interface Outline {
  readonly shape: string
  readonly total: number
  readonly sample: ReadonlyArray<{
    readonly path: string
    readonly title?: string
    readonly holds?: ReadonlyArray<string>
  }>
}

export const outlineOf = ({ snapshot }: Survey, { shape, members }: Cluster): Outline => {
  const sample = sampleOf(members, PATHS).map((path) => ({
    path,
    title: snapshot.facts(path)?.headings[0]?.text.slice(0, TITLE_CHARACTERS),
    holds: snapshot.isDirectory(path)
      ? sampleOf(snapshot.under(path), 3).map((file) => file.slice(path.length + 1))
      : undefined,
  }))
  return { shape, total: members.length, sample }
}

export interface Evidence {
  readonly shape: string
  readonly rule: Trial["rule"]
  readonly matches: { readonly total: number; readonly sample: ReadonlyArray<string> }
  readonly idle_days: { readonly least?: number; readonly median?: number; readonly most?: number }
  readonly referred_to: { readonly matches: number; readonly by: ReadonlyArray<string> }
  readonly near_misses: ReadonlyArray<string>
  readonly overrides: ReadonlyArray<string>
  readonly excerpts: ReadonlyArray<{ readonly path: string; readonly text: string }>
}

/** `trials` is by the shape of the cluster that each came from. */
export const evidenceFor = (
  survey: Survey,
  trials: ReadonlyMap<string, Trial>,
): Effect.Effect<Array<Evidence>, GitFailed, Git | Files> =>
  Effect.gen(function* () {
    const { snapshot } = survey
    const all = [
      ...new Map([...trials.values()].flatMap(({ units }) => units.map((unit) => [unit.path, unit] as const))).values(),
    ]
    const observation = yield* observe(
      survey.head,
      all.flatMap(({ files }) => files),
    )
    const kinds = all.map((unit) => ({
      ...unit,
      kind: snapshot.isDirectory(unit.path) ? ("directory" as const) : ("file" as const),
    }))
    const ages = new Map(
      (yield* dated(survey, observation, kinds)).map(({ path, ageDays }) => [path, Math.floor(ageDays)]),
    )
    const referrers = referrersOf(survey.resolver, all)

    return [...trials].map(([shape, { rule, units, nearMisses, overrides }]) => {
      const paths = units.map(({ path }) => path)
      const days = paths.map((path) => ages.get(path) ?? 0).sort((a, b) => a - b)
      const own = new Set(units.flatMap(({ files }) => files))
      const outside = paths.map((path) => referrers(path).filter((file) => !own.has(file)))
      return {
        shape,
        rule,
        matches: { total: paths.length, sample: sampleOf(paths, PATHS) },
        idle_days: { least: days[0], median: days[days.length >> 1], most: days.at(-1) },
        referred_to: {
          matches: outside.filter((files) => files.length > 0).length,
          by: sampleOf([...new Set(outside.flat())], 5),
        },
        near_misses: nearMisses.slice(0, 5),
        overrides,
        excerpts: sampleOf([...own].filter(snapshot.facts), EXCERPTS).map((path) => ({
          path,
          text: cut(snapshot.text(path) ?? "", EXCERPT_CHARACTERS),
        })),
      }
    })
  })
