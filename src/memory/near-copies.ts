import { memoize } from "../../base/memoize.js"

const MIN_WORDS = 15

/** Two sets overlap by 0.8 when at most a ninth of all their words are on one side only. */
const areNear = (a: Int32Array, b: Int32Array): boolean => {
  let spare = Math.floor((a.length + b.length) / 9)
  let [i, j] = [0, 0]
  while (i < a.length && j < b.length && spare >= 0) {
    const order = (a[i] ?? 0) - (b[j] ?? 0)
    if (order <= 0) i++
    if (order >= 0) j++
    if (order !== 0) spare--
  }
  return spare >= a.length - i + b.length - j
}

/** Each text's words as ranks, the rarest first. */
const ranked = (texts: ReadonlyArray<string>): Array<Int32Array> => {
  const known: Array<{ count: number; rank: number }> = []
  const tally = memoize((_word: string) => {
    const fresh = { count: 0, rank: 0 }
    known.push(fresh)
    return fresh
  })
  const sets = texts.map((text) => [...new Set(text.toLowerCase().match(/[\p{L}\p{N}_]{3,}/gu))].map(tally))
  for (const set of sets) for (const word of set) word.count++
  for (const [rank, word] of known.sort((a, b) => a.count - b.count).entries()) word.rank = rank
  return sets.map((set) => new Int32Array(set.map(({ rank }) => rank)).sort())
}

/**
 * For each text, the index of an earlier one whose words overlap with its own by 0.8 or more (Jaccard). Two such texts
 * must share a word within the rarest fifth of each, so only those are compared.
 */
export const nearCopies = (texts: ReadonlyArray<string>): Array<number | undefined> => {
  const sets = ranked(texts)
  const holders = memoize((_rank: number): Array<number> => [])
  const lastComparedWith = new Int32Array(sets.length).fill(-1)
  return sets.map((words, at) => {
    if (words.length < MIN_WORDS) return undefined
    const isOriginal = (earlier: number): boolean => {
      if (lastComparedWith[earlier] === at) return false
      lastComparedWith[earlier] = at
      return areNear(words, sets[earlier] ?? new Int32Array())
    }
    let original: number | undefined
    const rarest = words.subarray(0, Math.floor(words.length / 5) + 1)
    for (const rank of rarest) original ??= holders(rank).find(isOriginal)
    for (const rank of rarest) holders(rank).push(at)
    return original
  })
}
