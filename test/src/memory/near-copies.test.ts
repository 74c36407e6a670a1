import { expect, it } from "@effect/vitest"
import fc from "fast-check"
import { nearCopies } from "../../../src/memory/near-copies.js"

const isNear = (a, b) => {
  const shared = a.filter((word) => b.includes(word)).length
  return a.length >= 15 && b.length >= 15 && 5 * shared >= 4 * (a.length + b.length - shared)
}

it("agrees with comparing all pairs", () => {
  const words = Array.from({ length: 24 }, (_, at) => `word${at}`)
  const agrees = (sets) =>
    nearCopies(sets.map((set) => set.join(" "))).forEach((original, at) => {
      const near = sets.slice(0, at).flatMap((set, earlier) => (isNear(set, sets[at]) ? [earlier] : []))
      expect(near.length > 0 ? near : [undefined]).toContain(original)
    })
  fc.assert(fc.property(fc.array(fc.subarray(words, { minLength: 14 })), agrees), { seed: 1, numRuns: 300 })
})
