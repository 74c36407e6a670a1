import type { CacheTable } from "./cache.js"
import type { Stored } from "./table-file.js"

export interface OpenTable<A> extends CacheTable<A> {
  /** What to store, or `undefined` when the run added nothing. */
  readonly close: () => Stored | undefined
}

/** Room for other branches even in a small repository. */
const SPARE_BYTES = 1024 * 1024

/**
 * On closing, the least recently used entries go once the table holds `maxBytes`, or twice what any run has needed:
 * every run reads the whole file, so it must not fill with old versions.
 */
export const openTable = <A>({ peak, keys, sizes, values }: Stored, maxBytes: number): OpenTable<A> => {
  const places = new Map<string, number>()
  const starts = [0]
  keys.forEach((key, at) => {
    places.set(key, at)
    starts.push((starts[at] ?? 0) + (sizes[at] ?? 0))
  })
  const used = new Uint8Array(keys.length)
  const added = new Map<string, A>()

  const close = (): Stored | undefined => {
    if (added.size === 0) return undefined
    const kept = { keys: [] as Array<string>, sizes: [] as Array<number> }
    let output = Buffer.allocUnsafe(values.length + SPARE_BYTES)
    let [length, total] = [0, 0]
    const admits = (key: string, size: number, budget: number): boolean => {
      // The list of keys takes room too: the key, its quotes, its size and two commas.
      const cost = Buffer.byteLength(key) + 12 + size
      if (total + cost > budget) return false
      total += cost
      kept.keys.push(key)
      kept.sizes.push(size)
      return true
    }
    const keepStored = (wasUsed: 0 | 1, budget: number): void =>
      keys.forEach((key, at) => {
        if (used[at] === wasUsed && !added.has(key) && admits(key, sizes[at] ?? 0, budget))
          length += values.copy(output, length, starts[at], starts[at + 1])
      })
    // One value at a time: all their JSON at once would be a large part of a first run's memory.
    added.forEach((value, key) => {
      const json = JSON.stringify(value)
      const size = Buffer.byteLength(json)
      if (!admits(key, size, maxBytes)) return
      const room = length + size + values.length
      if (room > output.length) {
        const larger = Buffer.allocUnsafe(2 * room)
        output.copy(larger, 0, 0, length)
        output = larger
      }
      length += output.write(json, length)
    })
    keepStored(1, maxBytes)
    const needed = Math.max(peak, total)
    keepStored(0, Math.min(maxBytes, 2 * needed + SPARE_BYTES))
    return { peak: needed, ...kept, values: output.subarray(0, length) }
  }

  return {
    has: (key) => added.has(key) || places.has(key),
    get: (key) => {
      const at = places.get(key)
      if (at === undefined || added.has(key)) return added.get(key)
      used[at] = 1
      return JSON.parse(values.toString("utf8", starts[at], starts[at + 1])) as A
    },
    set: (key, value) => void added.set(key, value),
    close,
  }
}
