import { isMarkdown } from "../../../services/markdown/markdown.js"
import { memoize } from "../../../services/memoize.js"
import { foldersOf } from "../../load/paths.js"
import { PROJECT_RULES } from "../../load/rulebook.js"
import { SETTINGS } from "../../load/settings.js"
import { mayMention, mentionFinder } from "./mentions.js"
import type { Resolver } from "./resolver.js"

export const BASELINE = ".dochygiene-baseline.json"

/** These name paths in order to govern them, which keeps nothing in use. */
export const OUR_FILES = new Set([PROJECT_RULES, SETTINGS, BASELINE])

/** A file, or a directory with those of its files that belong to it. */
export interface Subject {
  readonly path: string
  readonly files: ReadonlyArray<string>
}

/** For each subject's path, the sorted files outside it that link to it or hold its path. One pass serves them all. */
export const referrersOf = (
  resolver: Resolver,
  subjects: ReadonlyArray<Subject>,
): ((path: string) => ReadonlyArray<string>) => {
  const { snapshot } = resolver
  const found = memoize((_subject: string) => new Set<string>())
  const owners = new Map(subjects.flatMap(({ path, files }) => [path, ...files].map((each) => [each, path] as const)))
  const sought = subjects.map(({ path }) => path)
  const mentionsIn = mentionFinder(sought)
  const mentioning = new Set(mayMention(snapshot, snapshot.paths, sought))

  /** A file in a directory that does not belong to it, such as a kept one, is nobody's. */
  const ownerOf = (path: string): string | undefined =>
    owners.get(path) ??
    (snapshot.kinds.has(path) ? undefined : foldersOf(path).find((folder) => owners.get(folder) === folder))

  for (const file of subjects.length === 0 ? [] : snapshot.paths) {
    if (OUR_FILES.has(file)) continue
    const refer = (path: string | undefined): void => {
      const owner = path === undefined ? undefined : ownerOf(path)
      if (owner !== undefined && owner !== owners.get(file)) found(owner).add(file)
    }
    if (snapshot.kinds.get(file) === "symlink") refer(snapshot.locate(file)?.path)
    for (const link of snapshot.facts(file)?.links ?? []) {
      // Most links of a long document are its own table of contents.
      if (link.url.startsWith("#")) continue
      const resolution = resolver.resolve(file, link)
      if (resolution.kind !== "found") continue
      refer(resolution.path)
      if (link.url.includes("#")) refer(resolution.page)
    }
    if (!mentioning.has(file)) continue
    for (const { path, rest, start, end } of mentionsIn(snapshot.text(file) ?? "", file)) {
      // In prose, a folder's bare name is just a word.
      const word = rest === "" && end - start <= path.length - path.lastIndexOf("/") - 1 && snapshot.isDirectory(path)
      if (!(word && isMarkdown(file))) refer(snapshot.isDirectory(path) ? (path + rest).replace(/\/$/, "") : path)
    }
  }
  return (path) => [...found(path)]
}
