import { grouped } from "../../base/grouped.js"
import { memoize } from "../../base/memoize.js"
import { OUR_FILES } from "../../base/our-files.js"
import { foldersOf, nameOf } from "../../base/paths.js"
import type { Link } from "../../services/markdown/facts.js"
import { dialectOf, isMarkdown } from "../../services/markdown/markdown.js"
import { decoded, mayBeText } from "../snapshot/decoding.js"
import type { Snapshot } from "../snapshot/snapshot.js"
import { anyText } from "../snapshot/snapshot.js"
import { addressOf } from "./address.js"
import { plainReadings } from "./escapes.js"
import { mayMention, mentionFinder } from "./mentions.js"
import type { Resolver } from "./resolver.js"
import { shortNameFinder } from "./short-names.js"

/** A file, or a directory with those of its files that belong to it. */
export interface Subject {
  readonly path: string
  readonly files: ReadonlyArray<string>
}

export interface Referrers {
  /** For a subject's path, the sorted files outside it that refer to it. */
  (path: string): ReadonlyArray<string>
  /** The files that might refer to any subject, and cannot be read. */
  readonly unread: ReadonlyArray<string>
}

/** Also of a document that is not checked, because it is in UTF-16 or outside a sparse checkout. */
const linksOf = (snapshot: Snapshot, file: string): ReadonlyArray<Link> => {
  if (!isMarkdown(file) || snapshot.isPlain(file)) return []
  const facts = snapshot.facts(file) ?? snapshot.parse(anyText(snapshot, file), dialectOf(file))
  return "why" in facts ? [] : facts.links
}

/** The paths that a file leads to, as a symlink or by its links. `notes` finds a document by its name in a wiki. */
const linkedFrom = (
  { snapshot, resolve }: Resolver,
  file: string,
  notes: (name: string) => ReadonlyArray<string>,
): Array<string> =>
  snapshot.kinds.get(file) === "symlink"
    ? [snapshot.locate(file)?.path ?? file]
    : linksOf(snapshot, file).flatMap((link) => {
        // Most links of a long document are its own table of contents.
        if (link.url.startsWith("#")) return []
        const resolution = resolve(file, link)
        if (resolution.kind === "found")
          return link.url.includes("#") && resolution.page ? [resolution.path, resolution.page] : resolution.path
        // A vault's marker is often git-ignored, and GitHub's wikis and Foam have none.
        return link.kind === "wiki" ? notes(addressOf(link).path) : []
      })

/** A log can hold one name millions of times. Past this many in one file, the rest of it counts as unread. */
const MOST_NAMES = 200_000

const noteName = (path: string): string => nameOf(path).replace(/\.md$/i, "").toLowerCase()

/** Who links to each subject, lists it in a site's navigation, or holds its path. One pass serves them all. With `some`, a subject that has a link is sought no further. */
export const referrersOf = (
  resolver: Resolver,
  subjects: ReadonlyArray<Subject>,
  wanted: "all" | "some" = "all",
): Referrers => {
  const { snapshot } = resolver
  const found = memoize((_subject: string) => new Set<string>())
  const unread = new Set(snapshot.unnameable?.filter(mayBeText))
  const referrers = (): Referrers =>
    Object.assign((path: string) => [...found(path)].sort(), { unread: [...unread].sort() })
  if (subjects.length === 0) return referrers()

  const owners = new Map(subjects.flatMap(({ path, files }) => [path, ...files].map((each) => [each, path] as const)))
  const refer = (file: string, path: string): void => {
    // A file in a directory that does not belong to it, such as a kept one, is nobody's.
    const owner =
      owners.get(path) ??
      (snapshot.kinds.has(path) ? undefined : foldersOf(path).find((folder) => owners.get(folder) === folder))
    if (owner !== undefined && owner !== owners.get(file) && !OUR_FILES.has(file)) found(owner).add(file)
  }

  const notes = grouped([...owners.keys()].filter(isMarkdown), noteName)
  for (const file of snapshot.paths)
    for (const path of linkedFrom(resolver, file, (name) => notes.get(noteName(name)) ?? [])) refer(file, path)
  for (const { file, path } of resolver.navigation()) refer(file, path)

  const sought = subjects.map(({ path }) => path).filter((path) => wanted === "all" || found(path).size === 0)
  const mentionsIn = mentionFinder(sought, (path) => snapshot.locate(path) !== undefined)
  const short = shortNameFinder(snapshot, sought)
  const [inFull, inShort] = [new Set(mayMention(snapshot, snapshot.paths, sought)), new Set(short.files)]
  const namedIn = (text: string, file: string, budget: { left: number }): Array<string> => [
    ...(inFull.has(file) ? mentionsIn(text, file, budget) : []).flatMap(({ path, rest, start, end }) => {
      if (!snapshot.isDirectory(path)) return path
      // In prose, a folder's bare name is just a word.
      return rest === "" && end - start <= nameOf(path).length && isMarkdown(file)
        ? []
        : (path + rest).replace(/\/$/, "")
    }),
    ...(inShort.has(file) ? short.namedIn(text, file) : []),
  ]
  for (const file of new Set([...inFull, ...inShort])) {
    const budget = { left: MOST_NAMES }
    for (const piece of snapshot.pieces(file)) {
      if (typeof piece !== "string")
        for (const text of plainReadings(decoded(piece)))
          for (const path of namedIn(text, file, budget)) refer(file, path)
      if (typeof piece === "string" || budget.left < 0) {
        // A file that was swapped for a symlink has no text.
        if (snapshot.linkTarget(file) === undefined) unread.add(file)
        break
      }
    }
  }
  return referrers()
}
