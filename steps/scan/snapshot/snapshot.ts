import type { Facts } from "../../../services/markdown/facts.js"
import { isMarkdown, type Parse } from "../../../services/markdown/markdown.js"
import { memoize } from "../../../services/memoize.js"
import { beneath, climbsOut, foldersOf, joined, parentOf } from "../../load/paths.js"
import { isBinary, type Reading, readDocument } from "./reading.js"
import { NO_RECALL, type Recall } from "./recall.js"

export type FileKind = "file" | "symlink" | "submodule" | "sparse"

/** Where a snapshot's files come from: the work tree, or another snapshot with changes laid over it. */
export interface Contents {
  /** Every file that git lists and the work tree has. A sparse checkout has some only in name. */
  readonly kinds: ReadonlyMap<string, FileKind>
  /** The bytes of a regular file, or why they cannot be had. */
  readonly read: (path: string) => Buffer | string
  readonly linkTarget: (path: string) => string | undefined
  /** A document's reading, where it is known without parsing. */
  readonly known?: (path: string) => Reading | undefined
}

export interface Located {
  /** As git spells it, with symlinks followed. */
  readonly path: string
  /** `opaque`: in a submodule or behind a symlink that leaves the repository. */
  readonly kind: "file" | "directory" | "opaque"
}

/** The repository's files at one moment, unpruned. Everything is read on first use. */
export interface Snapshot extends Contents {
  readonly parse: Parse
  /** Sorted. */
  readonly paths: ReadonlyArray<string>
  /** The Markdown files, each once, where it really is. */
  readonly documents: ReadonlyArray<string>
  /** Every folder that holds a file, and the root. */
  readonly directories: () => ReadonlySet<string>
  readonly isDirectory: (path: string) => boolean
  readonly under: (folder: string) => ReadonlyArray<string>
  /** What a path leads to: case-exact, after NFC. */
  readonly locate: (path: string) => Located | undefined
  /** `undefined` for what is unreadable or binary. */
  readonly text: (path: string) => string | undefined
  /** Those of the paths whose text the pattern matches. It is shown one character for each byte, and has no `g` flag. */
  readonly matching: (paths: ReadonlyArray<string>, pattern: RegExp) => ReadonlyArray<string>
  readonly reading: (path: string) => Reading
  readonly facts: (path: string) => Facts | undefined
}

const MAX_SYMLINKS = 16

const NOT_A_DOCUMENT: Reading = { problems: [] }

const textOf = (bytes: Buffer | string, encoding?: BufferEncoding): string | undefined =>
  typeof bytes === "string" || isBinary(bytes) ? undefined : bytes.toString(encoding)

export const snapshotOf = (contents: Contents, parse: Parse, recall: Recall = NO_RECALL): Snapshot => {
  const { kinds } = contents
  const paths = [...kinds.keys()].sort()
  const directories = memoize(
    () => new Set(["", ...[...new Set(paths.map(parentOf))].flatMap((folder) => foldersOf(`${folder}/`))]),
  )
  const composedNames = memoize(
    () =>
      new Map(
        [...paths, ...directories()].filter((path) => /[^\0-\x7f]/.test(path)).map((path) => [path.normalize(), path]),
      ),
  )
  const spelled = (path: string): string =>
    kinds.has(path) || directories().has(path) ? path : (composedNames().get(path.normalize()) ?? path)

  const locate = (written: string, hops = 0): Located | undefined => {
    const path = spelled(written)
    if (directories().has(path)) return { path, kind: "directory" }
    const listed = kinds.has(path)
      ? path
      : foldersOf(path)
          .map(spelled)
          .find((folder) => kinds.has(folder))
    const kind = listed === undefined ? undefined : kinds.get(listed)
    if (kind === "submodule") return { path, kind: "opaque" }
    if (listed === undefined || kind !== "symlink") return listed === path ? { path, kind: "file" } : undefined
    const target = contents.linkTarget(listed)
    const next = joined(parentOf(listed), target ?? "", ...path.split("/").slice(listed.split("/").length))
    if (target === undefined || target.startsWith("/") || climbsOut(next)) return { path, kind: "opaque" }
    return hops < MAX_SYMLINKS ? locate(next, hops + 1) : undefined
  }

  const isFile = (path: string): boolean => kinds.get(path) === "file"
  const isDocument = (path: string): boolean => isFile(path) && isMarkdown(path)
  // A document is read once, so that the offsets in its facts always fit its text. Recalled facts may come from no
  // read at all, so they are never used for edits, and holding the bytes would only cost memory.
  const readOnce = recall === NO_RECALL ? memoize(contents.read) : contents.read
  const read = (path: string): Buffer | string => (isDocument(path) ? readOnce(path) : contents.read(path))
  const reading = memoize(
    (path: string): Reading =>
      isDocument(path)
        ? (contents.known?.(path) ?? recall.reading(path, read, (bytes) => readDocument(bytes, path, parse)))
        : NOT_A_DOCUMENT,
  )

  return {
    ...contents,
    read,
    parse,
    paths,
    documents: paths.filter(isDocument),
    directories,
    isDirectory: (path) => directories().has(path),
    under: (folder) => beneath(paths, folder),
    locate: (path) => locate(path),
    text: (path) => (isFile(path) ? textOf(read(path)) : undefined),
    matching: (among, pattern) =>
      recall.passing(among.filter(isFile), read, String(pattern), (bytes) =>
        pattern.test(textOf(bytes, "latin1") ?? ""),
      ),
    reading,
    facts: (path) => reading(path).facts,
  }
}
