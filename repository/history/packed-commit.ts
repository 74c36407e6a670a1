import { memoize } from "../../base/memoize.js"
import type { Change, Commit } from "../../services/git/git.js"

const KINDS = ["added", "changed", "deleted"] as const

/** A commit in a fraction of the room. Each change is one number, for its path and kind, and a slice of `blobs`. */
export type Packed = readonly [
  id: string,
  timeMs: number,
  hasParent: boolean,
  trailers: string,
  changes: ReadonlyArray<number>,
  blobs: string,
]

/** Adds to `paths` those that it lacks. */
export const packerInto = (paths: Array<string>): ((commit: Commit) => Packed) => {
  const places = memoize(() => new Map(paths.map((path, at) => [path, at])))
  const numberOf = ({ path, kind }: Change): number => {
    const place = places().get(path) ?? paths.push(path) - 1
    places().set(path, place)
    return place * KINDS.length + KINDS.indexOf(kind)
  }
  return ({ id, timeMs, hasParent, trailers, changes }) => [
    id,
    timeMs,
    hasParent,
    trailers,
    changes.map(numberOf),
    changes.map((change) => change.id).join(""),
  ]
}

export const unpack = (
  paths: ReadonlyArray<string>,
  [id, timeMs, hasParent, trailers, numbers, blobs]: Packed,
): Commit => ({
  id,
  timeMs,
  hasParent,
  trailers,
  changes: numbers.map((number, at) => ({
    path: paths[Math.floor(number / KINDS.length)] ?? "",
    kind: KINDS[number % KINDS.length] ?? "changed",
    id: blobs.slice(at * id.length, (at + 1) * id.length),
  })),
})
