import * as fs from "node:fs"
import { dirname, isAbsolute, join, sep } from "node:path"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Git } from "../git/git.js"
import { attempt, codeOf, failure, tolerating } from "./attempt.js"
import type { Range } from "./files.js"
import { Files, type Stat, type WriteOptions } from "./files.js"
import { patiently } from "./in-use.js"

const ABSENT = ["ENOENT", "ENOTDIR"]

/** A symlink could lead out of the repository, and a named pipe would block for ever. */
const PEEK = fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK

const kindOf = (stats: fs.Stats): Stat["kind"] => {
  if (stats.isFile()) return "file"
  if (stats.isDirectory()) return "directory"
  return stats.isSymbolicLink() ? "symlink" : "other"
}

const stat = (path: string): Stat | undefined => {
  try {
    const stats = fs.lstatSync(path, { throwIfNoEntry: false })
    return (
      stats && {
        kind: kindOf(stats),
        size: stats.size,
        mtimeMs: stats.mtimeMs,
        ctimeMs: stats.ctimeMs,
        inode: stats.ino,
        permissions: stats.mode & (stats.isDirectory() ? 0o7777 : 0o777),
      }
    )
  } catch {
    return undefined
  }
}

const readRange = (descriptor: number, { start, length }: Range): Buffer => {
  const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, fs.fstatSync(descriptor).size - start)))
  let filled = 0
  for (let read = 1; read > 0 && filled < bytes.length; filled += read)
    read = fs.readSync(descriptor, bytes, filled, bytes.length - filled, start + filled)
  return bytes.subarray(0, filled)
}

const readWithoutFollowing = (path: string, range?: Range): Buffer => {
  // Windows has no O_NOFOLLOW.
  if (process.platform === "win32" && stat(path)?.kind === "symlink")
    throw Object.assign(new Error("it is a symlink"), { code: "ELOOP" })
  const descriptor = fs.openSync(path, PEEK)
  try {
    // As a callback of `map`, it is given an index.
    return typeof range === "object" ? readRange(descriptor, range) : fs.readFileSync(descriptor)
  } finally {
    fs.closeSync(descriptor)
  }
}

/** What a disk such as exFAT, or a virtual machine's share, says of hard links and modes. */
const UNSUPPORTED = ["EPERM", "ENOTSUP", "EOPNOTSUPP", "ENOSYS", "EISDIR"]

const ifSupported = (call: () => void): boolean => {
  try {
    call()
    return true
  } catch (error) {
    if (UNSUPPORTED.includes(codeOf(error))) return false
    throw error
  }
}

const rename = (from: string, to: string): void => patiently(() => fs.renameSync(from, to))

/** A hard link takes the name and gives the bytes in one step. Without one, the name is taken first. */
const placeExclusively = (draft: string, path: string): void => {
  if (ifSupported(() => fs.linkSync(draft, path))) return
  fs.closeSync(fs.openSync(path, "wx"))
  try {
    rename(draft, path)
  } catch (error) {
    fs.rmSync(path)
    throw error
  }
}

/** Outermost first. A private folder is private from the moment that it exists. */
const makeFolders = (folders: ReadonlyArray<readonly [path: string, permissions: number]>): void => {
  for (const [folder, mode] of folders.filter(([path]) => !stat(path))) {
    fs.mkdirSync(dirname(folder), { recursive: true })
    fs.mkdirSync(folder, { mode })
    ifSupported(() => fs.chmodSync(folder, mode))
  }
}

const write = (path: string, content: string | Uint8Array, options: WriteOptions): void => {
  const draft = join(dirname(path), options.draft ?? `.dochygiene-${process.pid}.tmp`)
  const replaced = stat(path)
  const permissions = options.permissions ?? (replaced?.kind === "file" ? replaced.permissions : undefined)
  fs.mkdirSync(dirname(path), { recursive: true })
  try {
    fs.rmSync(draft, { force: true })
    fs.writeFileSync(draft, content, { flag: "wx", mode: permissions })
    if (permissions !== undefined) ifSupported(() => fs.chmodSync(draft, permissions))
    if (options.mtimeMs !== undefined) fs.utimesSync(draft, new Date(), options.mtimeMs / 1000)
    if (options.exclusive) placeExclusively(draft, path)
    else rename(draft, path)
  } finally {
    patiently(() => fs.rmSync(draft, { force: true }))
  }
}

/** Synchronous throughout: on many small files, asynchronous calls cost several times as much. */
const filesAt = (root: string): Files["Type"] => {
  const at = (path: string): string => (isAbsolute(path) ? path : `${root}/${path}`)
  return {
    peek: (path: string, range?: Range) => {
      try {
        return readWithoutFollowing(at(path), range)
      } catch (error) {
        return failure("read", path, error)
      }
    },
    stat: (path) => stat(at(path)),
    linkTarget: (path) => {
      try {
        return fs.readlinkSync(at(path)).replaceAll(sep, "/")
      } catch {
        return undefined
      }
    },
    read: (path) => attempt("read", path, () => fs.readFileSync(at(path))).pipe(tolerating(ABSENT, undefined)),
    list: (folder) => attempt("list", folder, () => fs.readdirSync(at(folder)).sort()).pipe(tolerating(ABSENT, [])),
    write: (path, content, options = {}) =>
      attempt("write", path, () => {
        makeFolders([...(options.folders ?? [])].map(([folder, mode]) => [at(folder), mode]))
        write(at(path), content, options)
      }),
    copy: (from, to) => attempt("write", to, () => fs.cpSync(at(from), at(to), { preserveTimestamps: true })),
    rename: (from, to) => attempt("write", to, () => rename(at(from), at(to))),
    remove: (path) =>
      attempt("remove", path, () => patiently(() => fs.unlinkSync(at(path)))).pipe(tolerating(ABSENT, undefined)),
    prune: (folder) =>
      attempt("remove", folder, () => fs.rmdirSync(at(folder))).pipe(
        Effect.as(true),
        tolerating([...ABSENT, "ENOTEMPTY", "EEXIST", "EBUSY"], false),
      ),
    // It brings in node:crypto, which `status` would wait for.
    lock: (folder) =>
      Effect.flatMap(
        Effect.promise(() => import("./lock.js")),
        ({ lock }) => lock(at(folder)),
      ),
  }
}

export const FilesLive: Layer.Layer<Files, never, Git> = Layer.effect(
  Files,
  Effect.map(Git, (git) => filesAt(git.repository.root)),
)
