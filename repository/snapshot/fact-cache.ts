import { hash } from "node:crypto"
import { identity } from "effect/Function"
import { memoize } from "../../base/memoize.js"
import type { Cache } from "../../services/cache/cache.js"
import type { Files, Stat } from "../../services/files/files.js"
import { PIECE_BYTES } from "../../services/files/pieces.js"
import { blobId } from "../../services/git/blob-id.js"
import { dialectOf } from "../../services/markdown/markdown.js"
import { type PackedReading, packReading, unpackReading } from "./packed-reading.js"
import type { Reading } from "./reading.js"

type Read = (path: string) => Buffer | string

/** Bytes that no run has met. */
interface Unknown {
  readonly bytes: Buffer | string
  readonly keep: (reading: Reading) => Reading
}

/** What earlier runs found in the same bytes. */
export interface FactCache {
  readonly reading: (path: string, read: Read) => Reading | Unknown
  /** The paths whose bytes pass a test, which `question` must describe in full. */
  readonly passing: (
    paths: ReadonlyArray<string>,
    read: Read,
    question: string,
    test: (path: string, bytes: Buffer | string) => boolean,
  ) => ReadonlyArray<string>
}

export const NO_CACHE: FactCache = {
  reading: (path, read) => ({ bytes: read(path), keep: identity }),
  passing: (paths, read, _question, test) => paths.filter((path) => test(path, read(path))),
}

/** The blob ids of a snapshot's files. */
export interface Ids {
  /** Where it is known without reading the file. */
  readonly known: (path: string) => string | undefined
  readonly of: (path: string, bytes: Buffer) => string
}

type Stamp = readonly [id: string, size: number, mtimeMs: number, ctimeMs: number, inode: number]

const stampOf = (id: string, { size, mtimeMs, ctimeMs, inode }: Stat): Stamp => [id, size, mtimeMs, ctimeMs, inode]

/**
 * The ids of the raw bytes on disk. The index will not do: it trusts assume-unchanged, and holds a file as it is after
 * filters and line-ending conversion.
 */
export const idsOnDisk = (cache: Cache["Type"], files: Files["Type"], objectFormat: string): Ids => {
  const stamps = cache.table<Stamp>("files")
  const known = memoize((path: string) => {
    const stamp = stamps.get(path)
    const stat = stamp && files.stat(path)
    return stat && stampOf(stamp[0], stat).every((field, at) => field === stamp[at]) ? stamp[0] : undefined
  })
  return {
    known,
    of: (path, bytes) => {
      const id = blobId(objectFormat, bytes)
      const stat = known(path) === id ? undefined : files.stat(path)
      // It last changed before this run began, so these are the bytes that the stamp stands for.
      if (stat && stat.ctimeMs < cache.settledMs) stamps.set(path, stampOf(id, stat))
      return id
    },
  }
}

export const factCacheOver = (cache: Cache["Type"], ids: Ids): FactCache => ({
  reading: (path, read) => {
    const readings = cache.table<PackedReading>("facts")
    const [dialect, known] = [dialectOf(path), ids.known(path)]
    const recalled = known === undefined ? undefined : readings.get(known + dialect)
    if (recalled) return unpackReading(recalled)
    const bytes = read(path)
    if (typeof bytes === "string") return { bytes, keep: identity }
    const key = ids.of(path, bytes) + dialect
    const packed = readings.get(key)
    const keep = (reading: Reading): Reading => {
      const fresh = packReading(reading)
      readings.set(key, fresh)
      return unpackReading(fresh)
    }
    return packed ? unpackReading(packed) : { bytes, keep }
  },

  passing: (paths, read, question, test) => {
    const [answers, key] = [cache.table<ReadonlyArray<string>>("names"), hash("sha1", question)]
    const [failedBefore, failed] = [new Set(answers.get(key)), new Set<string>()]
    const passed = paths.filter((path) => {
      let id = ids.known(path)
      if (id === undefined || !failedBefore.has(id)) {
        const bytes = read(path)
        if (test(path, bytes)) return true
        // The first piece of a large file says nothing of the rest.
        id = typeof bytes === "string" || bytes.length >= PIECE_BYTES ? undefined : ids.of(path, bytes)
      }
      if (id !== undefined) failed.add(id)
      return false
    })
    if ([...failed].some((id) => !failedBefore.has(id))) answers.set(key, [...failed])
    return passed
  },
})
