import * as Effect from "effect/Effect"
import { memoize } from "../../base/memoize.js"
import { resolverOf } from "../../repository/links/resolver.js"
import { type FileKind, type Snapshot, snapshotOf } from "../../repository/snapshot/snapshot.js"
import { within } from "../../services/files/pieces.js"
import { GitFailed } from "../../services/git/errors.js"
import { Git, SUBMODULE_MODE, SYMLINK_MODE, type Version } from "../../services/git/git.js"
import { firstLookAt } from "../../steps/scan/finished/first-look.js"
import { isLiving } from "../../steps/scan/living.js"
import type { Survey } from "../../steps/scan/survey.js"

export interface Earlier {
  readonly snapshot: Snapshot
  /** The name that a present file had then. */
  readonly formerPath: (path: string) => string
}

const KINDS: Readonly<Record<string, FileKind>> = { [SYMLINK_MODE]: "symlink", [SUBMODULE_MODE]: "submodule" }

/** Another version of the repository. Only what differs from the present is fetched from git and parsed. */
export const earlierThan = (
  present: Snapshot,
  { files, differences }: Version,
): Effect.Effect<Earlier, GitFailed, Git> =>
  Effect.gen(function* () {
    const git = yield* Git
    const changed = new Map(differences.flatMap(({ path, mode, id }) => (mode === SUBMODULE_MODE ? [] : [[path, id]])))
    const ids = [...new Set(changed.values())]
    const blobs = yield* git.blobs(ids)
    if (blobs.size < ids.length) return yield* new GitFailed({ args: ["cat-file"], stderr: "unable to read a blob" })

    const old = (path: string): Buffer | undefined => blobs.get(changed.get(path) ?? "")
    const kinds = new Map<string, FileKind>()
    for (const [path, { mode }] of files)
      kinds.set(path, (changed.has(path) ? undefined : present.kinds.get(path)) ?? KINDS[mode] ?? "file")
    const snapshot = snapshotOf(
      {
        kinds,
        read: (path, range) => {
          const bytes = old(path)
          return bytes ? within(bytes, range) : present.readPart(path, range)
        },
        linkTarget: (path) => old(path)?.toString() ?? present.linkTarget(path),
        known: (path) => (changed.has(path) ? undefined : present.reading(path)),
      },
      present.parse,
    )

    const renamed = new Map(differences.map(({ path, movedTo }) => [movedTo, path]))
    // Git sees no rename until the new name is staged.
    const lost = memoize(
      () =>
        new Map(
          differences
            .filter(({ path, movedTo }) => !movedTo && !present.kinds.has(path))
            .map(({ path }) => [snapshot.facts(path)?.digest, path]),
        ),
    )
    const formerPath = (path: string): string =>
      renamed.get(path) ?? (kinds.has(path) ? undefined : lost().get(present.facts(path)?.digest ?? "")) ?? path
    return { snapshot, formerPath }
  })

/** A survey of some documents in another snapshot, under the present rules and with the history already read. */
export const resurvey = (survey: Survey, snapshot: Snapshot, paths: ReadonlyArray<string>): Survey => {
  const resolver = resolverOf(snapshot, survey.settings)
  const look = firstLookAt(snapshot)
  const documents = paths.flatMap((path) => {
    const facts = snapshot.facts(path)
    return facts ? { path, facts } : []
  })
  const living = memoize(() => documents.filter(({ path }) => isLiving(survey.governance, look, path)))
  return {
    ...survey,
    snapshot,
    resolver,
    scanned: paths,
    documents,
    get living() {
      return living()
    },
    isLiving: (path) => isLiving(survey.governance, look, path),
    links: memoize(() =>
      documents.flatMap(({ path, facts }) =>
        facts.links.map((link) => ({ from: path, link, resolution: resolver.resolve(path, link) })),
      ),
    ),
  }
}
