import * as Effect from "effect/Effect"
import { selector, tooManyWildcards } from "../../base/glob.js"
import { grouped } from "../../base/grouped.js"
import { byPath } from "../../base/paths.js"
import { Refused } from "../../base/refused.js"
import type { FileFailed, Files } from "../../services/files/files.js"
import type { GitFailed } from "../../services/git/errors.js"
import type { Git } from "../../services/git/git.js"
import type { Markdown } from "../../services/markdown/markdown.js"
import type { Loaded } from "../load/load.js"
import { type Check, type Checked, runChecks } from "./check.js"
import { CHECKS } from "./checks/registry.js"
import type { Finding } from "./finding.js"
import { type AfterEdits, redoing } from "./kept.js"
import { type Survey, survey } from "./survey.js"

export interface Item {
  readonly path: string
  readonly kind: "file" | "directory"
  readonly signals: ReadonlyArray<Finding>
}

export interface Scan extends Checked {
  readonly survey: Survey
  readonly scope: string | null
  readonly shortlist: ReadonlyArray<Item>
  readonly warnings: ReadonlyArray<string>
  /** Where a check did not look, because a change cannot have affected it there. */
  readonly passedOver?: (check: string, path: string) => boolean
}

export interface ScanOptions {
  /** Narrows what is reported; never what links resolve against, who refers to a unit, or how units rank. */
  readonly scope?: string
  /** Replaces the built-in checks. */
  readonly checks?: ReadonlyArray<Check<Survey>>
  /** With `false`, no document is judged to be living, finished or expired. */
  readonly lifetimes?: boolean
}

/** What was looked at, and any other path that a check has a finding on. */
export const shortlistOf = (
  { snapshot, inScope }: Survey,
  items: ReadonlyArray<Omit<Item, "signals">>,
  findings: ReadonlyArray<Finding>,
): Array<Item> => {
  const signals = grouped(findings, ({ path }) => path)
  const others = new Set(signals.keys())
  const listed = items.map(({ path, kind }) => ({
    path,
    kind,
    signals: others.delete(path) ? (signals.get(path) ?? []) : [],
  }))
  const added = [...others].filter(inScope).map(
    (path): Item => ({
      path,
      kind: snapshot.isDirectory(path) ? "directory" : "file",
      signals: signals.get(path) ?? [],
    }),
  )
  return [...listed, ...added].sort(byPath)
}

export const scan = (
  loaded: Loaded,
  { scope, checks = CHECKS, lifetimes }: ScanOptions = {},
  afterEdits?: AfterEdits,
): Effect.Effect<Scan, GitFailed | FileFailed | Refused, Git | Files | Markdown> =>
  Effect.gen(function* () {
    const excess = scope === undefined ? undefined : tooManyWildcards(scope)
    if (excess) return yield* new Refused({ why: `--scope: ${excess}` })
    const surveyed = yield* survey(loaded, scope === undefined ? () => true : selector(scope), lifetimes, afterEdits)
    const { findings, coverage } = yield* runChecks(
      "check",
      afterEdits ? checks.map((check) => redoing(check, afterEdits)) : checks,
      surveyed,
    )

    const directories = [...surveyed.lifecycle.units.values()].filter(
      ({ kind, path }) => kind === "directory" && surveyed.inScope(path),
    )
    const files = surveyed.scanned.map((path) => ({ path, kind: "file" as const }))
    const shortlist = shortlistOf(surveyed, [...files, ...directories], findings)

    if (shortlist.length === 0 && /^(\.\.)?(\/|$)/.test(scope || "."))
      return yield* new Refused({
        why: `--scope: ${scope} is not inside the repository. A glob starts at its root, as docs/** does.`,
      })
    const { failure } = yield* surveyed.history.reaching([])
    const warnings = [
      ...surveyed.warnings,
      ...(failure ? [`History could be read only in part, so ages are lower bounds: ${failure}`] : []),
      ...(scope !== undefined && shortlist.length === 0
        ? [`--scope ${scope} matches no document; globs start at the repository's root`]
        : []),
    ]
    return { survey: surveyed, scope: scope ?? null, findings, coverage, shortlist, warnings }
  })
