import type { Span } from "../../../services/markdown/facts.js"
import { anyOf } from "../../load/any-of.js"
import { joined, nameOf, parentOf } from "../../load/paths.js"
import type { Snapshot } from "../snapshot/snapshot.js"

/** A path that a text holds as a whole name. The span covers the name as written. */
export interface Mention extends Span {
  readonly path: string
  /** Written from the repository's root, from the file's own folder, or inside a forge's URL. */
  readonly form: "root" | "relative" | "url"
  /** For a folder, the rest of the written path, with its leading slash. */
  readonly rest: string
}

const NAME = String.raw`\p{L}\p{N}_+~-`
const IN_PATH = new RegExp(`[./${NAME}]`, "u")
const CONTINUES = new RegExp(`^(?:[${NAME}]|\\.[\\p{L}\\p{N}_])`, "u")
const REST = new RegExp(`^(?:/[.${NAME}]*)*`, "u")

/** What may stand before a path from the root: nothing, `/`, `./`, or a variable and any number of `../`. */
const ROOT = new RegExp(
  String.raw`(?:^|[^./${NAME}])(?:\.?/)?$|(?:\$\w+|[)}"'%\x60])/(?:\.\./)*$|(?:^|[^./${NAME}])(?:\.\./)+$`,
  "u",
)

/** A link to a branch breaks with the file. A link to a commit does not. */
const BRANCH_URL = /\/(?:blob|tree|raw|edit)\/(?![0-9a-f]{40})[\w.-]+\/$/

const namesOf = (paths: ReadonlyArray<string>): Array<string> =>
  [...new Set(paths.flatMap((path) => [path.normalize(), path]).map(nameOf))].sort()

const wholeName = (names: ReadonlyArray<string>): string => `(?<![\\w-])${anyOf(names)}(?![\\w-])`

/** Searching the bytes spares decoding every file of the repository. */
const asBytes = (name: string): string => Buffer.from(name).toString("latin1")

/** Those of the files that hold the last name of one of the paths. No other file can mention one. */
export const mayMention = (
  snapshot: Snapshot,
  files: ReadonlyArray<string>,
  paths: ReadonlyArray<string>,
): ReadonlyArray<string> =>
  paths.length === 0 ? [] : snapshot.matching(files, new RegExp(wholeName(namesOf(paths).map(asBytes))))

/** Finds any number of paths in one pass over a text: first their last names, then what stands before each. */
export const mentionFinder = (paths: Iterable<string>): ((text: string, file: string) => Array<Mention>) => {
  const known = new Map(
    [...paths].flatMap((path) => [path.normalize(), path].map((spelling) => [spelling, path] as const)),
  )
  if (known.size === 0) return () => []
  const anyName = new RegExp(wholeName(namesOf([...known.keys()])), "g")
  const reach = [...known.keys()].reduce((longest, path) => Math.max(longest, path.length), 0) + 60

  const mentionsEndingAt = (text: string, file: string, nameStart: number, end: number): Array<Mention> => {
    const found: Array<Mention> = []
    const rest = (REST.exec(text.slice(end, end + 300))?.[0] ?? "").replace(/\.+$/, "")
    for (let start = nameStart; start >= Math.max(0, end - reach) && text[start] !== "\n"; start--) {
      const previous = text[start - 1] ?? " "
      if (previous !== "/" && IN_PATH.test(previous)) continue
      const written = text.slice(start, end)
      const before = text.slice(Math.max(0, start - 80), start)
      const fromRoot = known.get(written)
      const form = fromRoot && (BRANCH_URL.test(before) ? "url" : ROOT.test(before) && "root")
      if (fromRoot && form) found.push({ start, end, path: fromRoot, form, rest })
      const fromHere =
        previous === "/" || written.startsWith("/") ? undefined : known.get(joined(parentOf(file), written))
      if (fromHere && !found.some(({ path }) => path === fromHere))
        found.push({ start, end, path: fromHere, form: "relative", rest })
    }
    return found
  }

  return (text, file) =>
    [...text.matchAll(anyName)].flatMap(({ index, 0: name }) => {
      const end = index + name.length
      return CONTINUES.test(text.slice(end, end + 3)) ? [] : mentionsEndingAt(text, file, index, end)
    })
}
