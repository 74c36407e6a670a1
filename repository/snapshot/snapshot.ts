import { memoize } from "../../base/memoize.js"
import { isOurOutput } from "../../base/our-files.js"
import { beneath, climbsOut, foldersOf, joined, parentOf } from "../../base/paths.js"
import type { Range } from "../../services/files/files.js"
import { FIRST_PIECE, PIECE_BYTES, piecesOf, within } from "../../services/files/pieces.js"
import type { Facts } from "../../services/markdown/facts.js"
import { dialectOf, isMarkdown, type Parse, type Unparsed } from "../../services/markdown/markdown.js"
import { decoded, decoderFor, isBinary, isStandIn, mayBeText } from "./decoding.js"
import { type FactCache, NO_CACHE } from "./fact-cache.js"
import { type Reading, readingOf, textToParse } from "./reading.js"

export type FileKind = "file" | "symlink" | "submodule" | "sparse"

/** Where a snapshot's files come from: the work tree, or another snapshot with changes laid over it. */
export interface Contents {
  /** Every file that git lists and the work tree has. A sparse checkout has some only in name. */
  readonly kinds: ReadonlyMap<string, FileKind>
  /** The bytes of a regular or sparse file, or why they cannot be had. */
  readonly read: (path: string, range?: Range) => Buffer | string
  readonly linkTarget: (path: string) => string | undefined
  /** Files that git lists and we cannot open, because their names are not UTF-8. */
  readonly unnameable?: ReadonlyArray<string>
  /** A document's reading, where it is known without parsing. */
  readonly known?: (path: string) => Reading | undefined
}

export interface Located {
  /** As git spells it, with symlinks followed. */
  readonly path: string
  /** `opaque`: in a submodule or behind a symlink that leaves the repository. */
  readonly kind: "file" | "directory" | "opaque"
}

/** A document that has been read, and not yet parsed. */
export interface Pending {
  readonly path: string
  readonly text: string
  /** Takes what was parsed elsewhere, or else parses it. */
  readonly settle: (parsed?: Facts | Unparsed) => void
}

/** The repository's files at one moment, unpruned. Everything is read on first use. */
export interface Snapshot extends Contents {
  readonly read: (path: string) => Buffer | string
  readonly readPart: Contents["read"]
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
  /** `undefined` for what is unreadable, binary, or too large to hold at once. */
  readonly text: (path: string) => string | undefined
  /** The text of any file, for searching: also a sparse one, one in UTF-16, and one of any size, in pieces that overlap. A saved report of ours has none. */
  readonly pieces: (path: string) => Iterable<Buffer | string>
  /**
   * Those of the paths whose pieces the pattern matches, or that cannot be read. The pattern is shown one character for
   * each byte, and has no `g` flag.
   */
  readonly matching: (paths: ReadonlyArray<string>, pattern: RegExp) => ReadonlyArray<string>
  /** `undefined` where its reading needs no parser. */
  readonly pending: (path: string) => Pending | undefined
  readonly reading: (path: string) => Reading
  readonly facts: (path: string) => Facts | undefined
  /**
   * An earlier run found it living, with no link, no problem, no sign of work and no copy. Passing over it changes no
   * answer, and saves fetching its facts.
   */
  readonly isPlain: (path: string) => boolean
}

const MAX_SYMLINKS = 16

const NOT_A_DOCUMENT: Reading = { problems: [] }

/** More than the longest path, and what stands around it. */
const OVERLAP_BYTES = 16 * 1024

const textOf = (bytes: Buffer | string): string | undefined =>
  typeof bytes === "string" || bytes.length >= PIECE_BYTES || isBinary(bytes) ? undefined : bytes.toString()

export const snapshotOf = (contents: Contents, parse: Parse, cache: FactCache = NO_CACHE): Snapshot => {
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
  // A document is read once, so that the offsets in its facts always fit its text. Cached facts may come from no
  // read at all, so they are never used for edits, and holding the bytes would only cost memory.
  const readStart = (path: string): Buffer | string => contents.read(path, FIRST_PIECE)
  const readOnce = cache === NO_CACHE ? memoize(readStart) : readStart
  const start = (path: string): Buffer | string => (isDocument(path) ? readOnce(path) : readStart(path))
  const readPart: Contents["read"] = (path, range) => {
    const first = isDocument(path) ? readOnce(path) : undefined
    return Buffer.isBuffer(first) && first.length < PIECE_BYTES ? within(first, range) : contents.read(path, range)
  }

  function* pieces(path: string, first = start(path)): Generator<Buffer | string> {
    if (typeof first !== "string" && isStandIn(first)) return yield "not fetched, or not unlocked"
    const decode = typeof first === "string" ? (piece: Buffer) => piece : decoderFor(first)
    if (!decode || (typeof first !== "string" && isOurOutput(decode(first.subarray(0, 1200))))) return
    for (const piece of piecesOf((range) => (range.start === 0 ? first : contents.read(path, range)), OVERLAP_BYTES))
      yield typeof piece === "string" ? piece : decode(piece)
  }
  const readings = new Map<string, Reading>()
  const pending = (path: string): Pending | undefined => {
    if (readings.has(path) || !isDocument(path)) return undefined
    const found = contents.known?.(path) ?? cache.reading(path, start)
    if (!("keep" in found)) return void readings.set(path, found)
    const text = textToParse(found.bytes)
    if (typeof text !== "string") return void readings.set(path, found.keep(text))
    const settle: Pending["settle"] = (parsed = parse(text, dialectOf(path))) =>
      void readings.set(path, found.keep(readingOf(found.bytes, parsed)))
    return { path, text, settle }
  }
  const reading = (path: string): Reading => {
    const known = readings.get(path)
    if (known) return known
    pending(path)?.settle()
    return readings.get(path) ?? NOT_A_DOCUMENT
  }

  return {
    ...contents,
    read: (path) => readPart(path),
    readPart,
    parse,
    paths,
    documents: paths.filter(isDocument),
    directories,
    isDirectory: (path) => directories().has(path),
    under: (folder) => beneath(paths, folder),
    locate: (path) => locate(path),
    text: (path) => (isFile(path) ? textOf(start(path)) : undefined),
    pieces: (path) => pieces(path),
    matching: (among, pattern) =>
      cache.passing(
        among.filter((path) => isFile(path) || kinds.get(path) === "sparse"),
        start,
        String(pattern),
        (path, first) => {
          for (const piece of pieces(path, first))
            if (typeof piece === "string" ? mayBeText(path) : pattern.test(piece.toString("latin1"))) return true
          return false
        },
      ),
    pending,
    reading,
    facts: (path) => reading(path).facts,
    isPlain: () => false,
  }
}

export const linesIn = (snapshot: Snapshot, path: string): number => {
  const known = snapshot.facts(path)?.lines
  if (known !== undefined || snapshot.kinds.get(path) !== "file") return known ?? 0
  let [lines, open] = [0, false]
  for (const piece of piecesOf((range) => snapshot.readPart(path, range))) {
    if (typeof piece === "string" || (lines === 0 && isBinary(piece))) break
    for (let at = piece.indexOf(10); at >= 0; at = piece.indexOf(10, at + 1)) lines++
    if (piece.length > 0) open = piece.at(-1) !== 10
  }
  return lines + Number(open)
}

/** The text of a file that is read and never edited, up to the end of its first piece. */
export const anyText = (snapshot: Snapshot, path: string): string => {
  const [first] = snapshot.kinds.get(path) === "symlink" ? [] : snapshot.pieces(path)
  return Buffer.isBuffer(first) ? decoded(first) : ""
}
