import * as fs from "node:fs"
import { describe, expect, it } from "vitest"
import { openShelf } from "../../services/cache/shelf.js"
import { decodeShelf, EMPTY, encodeShelf } from "../../services/cache/shelf-file.js"

const MEGABYTE = 1024 * 1024

/** One run: it asks for some keys, adds others, and gives what is then on the shelf. */
const run = (stored, { ask = [] as Array<string>, add = {}, maxBytes = MEGABYTE }) => {
  const shelf = openShelf(stored, maxBytes)
  for (const key of ask) shelf.get(key)
  for (const [key, value] of Object.entries(add)) shelf.set(key, value)
  return shelf.close() ?? stored
}

describe("a shelf", () => {
  const file = Buffer.concat(encodeShelf("one", run(EMPTY, { add: { "é\n": { text: "😀\ud800" }, b: [1] } })))

  it("gives back what it was given", () => {
    const shelf = openShelf(decodeShelf("one", file), MEGABYTE)
    expect(["é\n", "b", "c"].map(shelf.get)).toEqual([{ text: "😀\ud800" }, [1], undefined])
    expect(shelf.close()).toBeUndefined()
  })

  it("opens the stored sample", () => {
    const sample = fs.readFileSync(new URL("../formats/cache-shelf-1", import.meta.url))
    expect(openShelf(decodeShelf("sample", sample), MEGABYTE).get("key")).toEqual({ problems: [] })
  })

  it("is empty for another edition, when cut short, and with any one byte changed", () => {
    expect(decodeShelf("two", file)).toBe(EMPTY)
    for (const [at, byte] of file.entries()) {
      expect(decodeShelf("one", file.subarray(0, at))).toBe(EMPTY)
      expect(decodeShelf("one", Buffer.from(file).fill(byte ^ 1, at, at + 1))).toBe(EMPTY)
    }
  })

  it("drops the least recently used entry at its bound", () => {
    const [value, maxBytes] = ["x".repeat(100), 350]
    const full = run(EMPTY, { add: { a: value, b: value, c: value }, maxBytes })
    expect(run(full, { ask: ["c"], add: { d: value }, maxBytes }).keys).toEqual(["d", "c", "a"])
  })

  it("does not fill with old versions", () => {
    let stored = EMPTY
    for (let version = 0; version < 10; version++)
      stored = run(stored, { add: { [version]: "x".repeat(MEGABYTE) }, maxBytes: 64 * MEGABYTE })
    expect(stored.keys).toEqual(["9", "8"])
  })
})
