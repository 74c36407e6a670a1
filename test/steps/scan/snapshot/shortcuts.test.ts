import { posix } from "node:path"
import fc from "fast-check"
import { slug } from "github-slugger"
import { expect, it } from "vitest"
import { ruleGlob } from "../../../../steps/load/glob.js"
import { joined, parentOf } from "../../../../steps/load/paths.js"
import { mayMention, mentionFinder } from "../../../../steps/scan/references/mentions.js"
import { githubSlugger } from "../../../../steps/scan/references/sites/github.js"
import { snapshotOf } from "../../../../steps/scan/snapshot/snapshot.js"

const RUNS = { seed: 8, numRuns: 1000 }
const made = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((parts) => parts.join(""))

it("a slug of plain text is the library's", () => {
  const ascii = String.fromCharCode(...Array.from({ length: 95 }, (_, at) => at + 32))
  expect(githubSlugger()(ascii)).toBe(slug(ascii))
})

it("joining paths agrees with Node", () =>
  fc.assert(
    fc.property(fc.array(made("a", ".", "/"), { maxLength: 3 }), (parts) => {
      expect(joined(...parts) || ".").toBe(posix.join(".", ...parts).replace(/\/$/, ""))
    }),
    RUNS,
  ))

it("a glob never rules out a folder that it matches in", () =>
  fc.assert(
    fc.property(made("a", "b/", "*", "**/", "[!a]"), made("a", "b/", "/"), (glob, path) => {
      const { matches, mayMatchIn } = ruleGlob(`${glob}a`)
      const file = joined(path, "a")
      expect(!matches(file) || mayMatchIn(parentOf(file))).toBe(true)
    }),
    RUNS,
  ))

it("names that begin alike are each found", () => {
  const paths = ["a", "a.md", "a.md.txt", "ab.md", "a (1).md", "😀.md", "😁.md"]
  const find = mentionFinder(paths)
  const files = [...paths, "other"]
  const read = (path) => Buffer.from(`é ${path}`)
  const kinds = new Map(files.map((path) => [path, "file" as const]))
  const snapshot = snapshotOf({ kinds, read, linkTarget: () => undefined }, () => ({ why: "is not parsed" }))
  expect(mayMention(snapshot, files, paths)).toEqual(paths)
  expect(paths.map((path) => find(`see ${path} now`, "x").map((found) => found.path))).toEqual(
    paths.map((path) => [path]),
  )
})
