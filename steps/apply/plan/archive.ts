import * as Effect from "effect/Effect"
import { below, isInside, joined } from "../../../base/paths.js"
import { gitIgnored } from "../../../repository/snapshot/ignored.js"
import type { Files } from "../../../services/files/files.js"
import type { GitFailed } from "../../../services/git/errors.js"
import type { Git } from "../../../services/git/git.js"
import type { Derived } from "../../finalize/entries.js"
import type { Settings } from "../../load/settings.js"
import type { Survey } from "../../scan/survey.js"
import type { Skipped } from "../transact/plan.js"

/** Where `clean --archive` puts what it would delete. */

export const archivedAt = ({ docs }: Settings, path: string): string =>
  joined(docs, "archive", docs !== "" && isInside(path, docs) ? below(docs, path) : path)

/** A folder moves as one, so that text which names it follows, unless something in it stays. */
export const archiveMoves = (
  { settings, snapshot }: Survey,
  { entry: { path }, files }: Derived,
): Array<readonly [string, string]> =>
  (snapshot.under(path).length === files.length ? [path] : files).map((from) => [from, archivedAt(settings, from)])

/** The entries that cannot go to the archive. Nothing there is ever overwritten. */
export const unarchivable = (
  { settings, snapshot }: Survey,
  entries: ReadonlyArray<Derived>,
): Effect.Effect<Array<Skipped>, GitFailed, Git | Files> =>
  Effect.map(gitIgnored(entries.flatMap(({ files }) => files.map((file) => archivedAt(settings, file)))), (ignored) => {
    const arriving = new Set<string>()
    return entries.flatMap(({ entry: { path }, files }): Array<Skipped> => {
      const destinations = files.map((file) => archivedAt(settings, file))
      const taken = destinations.find((to) => snapshot.locate(to) || arriving.has(to))
      if (taken) return [{ path, reason: "destination-exists", detail: `${taken} already exists` }]
      const hidden = destinations.find((to) => ignored.has(to))
      if (hidden) return [{ path, reason: "unsafe-path", detail: `${hidden} would be git-ignored` }]
      for (const to of destinations) arriving.add(to)
      return []
    })
  })
