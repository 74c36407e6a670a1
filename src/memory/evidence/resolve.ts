import * as Effect from "effect/Effect"
import { grouped } from "../../../base/grouped.js"
import { memoize } from "../../../base/memoize.js"
import { climbsOut, joined, nameOf, parentOf } from "../../../base/paths.js"
import { lastChange, type Touch } from "../../../repository/history/history.js"
import { type PathHistory, pathHistoriesOf } from "../../../repository/history/path-history.js"
import { gitIgnored } from "../../../repository/snapshot/ignored.js"
import type { WorkTree } from "../../../repository/work-tree.js"
import type { Files } from "../../../services/files/files.js"
import type { GitFailed } from "../../../services/git/errors.js"
import type { Git } from "../../../services/git/git.js"
import { countLines } from "../../../services/markdown/source.js"
import type { CitedFile } from "../sinks/citations.js"
import type { Entry } from "../sinks/entry.js"
import { aliasesIn, expand } from "./aliases.js"
import { npmDependenciesIn } from "./enforcers.js"

export type Evidence =
  | { readonly kind: "ok" }
  | { readonly kind: "gone"; readonly histories?: PathHistory }
  | { readonly kind: "past-end"; readonly file: string; readonly lines: number; readonly last?: Touch }

/** The paths that end in the given segments. */
const endingIn = (paths: Iterable<string>): ((ending: string) => Array<string>) => {
  const named = grouped(paths, (path) => nameOf(path).normalize())
  return memoize((written: string) => {
    const ending = `/${written.replace(/^(\.{1,2}\/)+/, "").normalize()}`
    return (named.get(nameOf(ending)) ?? []).filter((path) => `/${path.normalize()}`.endsWith(ending))
  })
}

/** What became of each citation of the entries. Those that cannot be judged are left out. */
export const resolveCitations = (
  tree: WorkTree,
  entries: ReadonlyArray<Entry>,
): Effect.Effect<ReadonlyMap<CitedFile, Evidence>, GitFailed, Git | Files> =>
  Effect.gen(function* () {
    const { snapshot, history } = tree
    const aliases = memoize(() => aliasesIn(snapshot))
    const current = memoize(() => endingIn(snapshot.paths))
    const linesIn = memoize((file: string) => {
      const text = snapshot.text(file)
      return text === undefined ? Number.POSITIVE_INFINITY : countLines(text)
    })
    const evidence = new Map<CitedFile, Evidence>()
    const overruns: Array<{ citation: CitedFile; file: string }> = []
    const missing: Array<{ citation: CitedFile; places: Array<string> }> = []

    for (const { path: sink, citations } of entries)
      for (const citation of citations.filter(({ foreign }) => !foreign)) {
        const { path, lastLine = 0 } = citation
        const direct = [joined(path), joined(parentOf(sink), path)].filter((place) => !climbsOut(place))
        const located = direct.find((place) => snapshot.locate(place))
        const aliased = located ? [] : expand(aliases(), path).filter((place) => !climbsOut(place))
        const named = located ? [located] : aliased.filter((place) => snapshot.locate(place))
        const [file, ...others] = new Set(named.length > 0 ? named : current()(path))
        if (file === undefined) {
          // `~/` is a home folder, unless the project makes it an alias.
          if (aliased.length > 0 || (direct.length > 0 && !path.startsWith("~")))
            missing.push({ citation, places: [...direct, ...aliased] })
          continue
        }
        const real = snapshot.locate(file)?.path ?? file
        if (others.length === 0 && lastLine > 0 && lastLine > linesIn(real)) overruns.push({ citation, file: real })
        else evidence.set(citation, { kind: "ok" })
      }

    const changes = yield* history.reaching(overruns.map(({ file }) => file))
    for (const { citation, file } of overruns)
      evidence.set(citation, { kind: "past-end", file, lines: linesIn(file), last: lastChange(changes, file) })
    if (missing.length === 0) return evidence

    const [ignored, past] = yield* Effect.all([gitIgnored(missing.flatMap(({ places }) => places)), history.whole], {
      concurrency: "unbounded",
    })
    const everHeld = endingIn(past.paths())
    const dead = missing
      .filter(({ places }) => !places.some((place) => ignored.has(place)))
      .map(({ citation, places }) => ({ citation, places: [...places, ...everHeld(citation.path).slice(0, 1)] }))
    const known = yield* pathHistoriesOf(
      tree,
      dead.flatMap(({ places }) => places),
    )
    const dependencies = new Set(npmDependenciesIn(snapshot))
    // As in `lodash/fp.js`. The repository's own packages and folders can have a dependency's name too.
    const isInstalled = ({ path }: CitedFile): boolean => {
      const name = /^(@[^/]+\/)?[^/]+(?=\/)/.exec(path)?.[0] ?? ""
      return dependencies.has(name) && !snapshot.isDirectory(name) && expand(aliases(), path).length === 0
    }
    for (const { citation, places } of dead) {
      const histories = places.map((place) => known.get(place)).find(Boolean)
      if (histories || !(citation.doubtful || isInstalled(citation)))
        evidence.set(citation, { kind: "gone", histories })
    }
    return evidence
  })
