import { joined, nameOf, withoutExtension } from "../../../base/paths.js"

/** Two names that some file system takes for one. */
export const sameName = (path: string): string => path.normalize().toLowerCase()

/** The path itself or, if that is taken, the first of `name-2.md`, `name-3.md`… that is not. */
export const firstFree = (path: string, isTaken: (path: string) => boolean, from = 2): string => {
  const stem = withoutExtension(path)
  let free = path
  for (let count = from; isTaken(free); count++) free = `${stem}-${count}${path.slice(stem.length)}`
  return free
}

/**
 * Where each path goes in its flat folder. Of those with one name, the first keeps it. A name that a file already has
 * there is given as it is, for the mover to skip: that may be the same document, and a person should look.
 */
export const destinationsOf = (
  wanted: ReadonlyArray<readonly [path: string, folder: string]>,
  exists: (path: string) => boolean,
): Map<string, string> => {
  const plain = wanted.map(([path, folder]) => [path, joined(folder, nameOf(path))] as const)
  const claimed = new Set(plain.map(([, to]) => sameName(to)))
  const arrivals = new Map<string, number>()
  return new Map(
    plain.map(([path, to]) => {
      const count = (arrivals.get(sameName(to)) ?? 0) + 1
      arrivals.set(sameName(to), count)
      if (count === 1 || exists(to)) return [path, to]
      const free = firstFree(to, (each) => claimed.has(sameName(each)) || exists(each), count)
      claimed.add(sameName(free))
      return [path, free]
    }),
  )
}
