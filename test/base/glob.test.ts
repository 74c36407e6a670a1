import { expect, it } from "@effect/vitest"
import fc from "fast-check"
import { escapeGlob, ruleGlob, selector } from "../../base/glob.js"

it.each([
  ["**/*.md", ".a/.b.md", true],
  ["a/**/b.md", "a/b.md", true],
  ["**/b.md", "b.md", true],
  ["*.md", "a/b.md", false],
  ["**.md", "a/b.md", false],
  ["{a,b}*", "a", false],
  ["{a,b}*", "{a,b}", true],
  ["*+(a|b)", "a", false],
  ["*+(a|b)", "+(a|b)", true],
  ["!a*", "!a", true],
  ["[!a].md", "b.md", true],
  ["[!a].md", "a.md", false],
  ["[^a].md", "^.md", true],
  ["[^a].md", "b.md", false],
  ["[ab].md", "[ab].md", false],
  ["[]a].md", "].md", true],
  ["[a*", "[ab", true],
  ["\\d*", "1", false],
  ["\\d*", "\\d", true],
  ['"a"*', '"a"', true],
  ["./a/?.md", "a/b.md", true],
  ["A*", "a", false],
])("%s on %s is %s", (glob, path, expected) => expect(ruleGlob(glob).matches(path)).toBe(expected))

it("an escaped name matches itself and no other", () => {
  const names = fc.stringOf(fc.constantFrom(...Array.from("ab*?[]!^-{},()|\\$+.@ \"'é")), {
    minLength: 1,
    maxLength: 6,
  })
  const property = fc.property(names, names, (name, other) => {
    const { matches } = ruleGlob(`d*/x${escapeGlob(name)}`)
    expect([matches(`d/x${name}`), matches(`d/x${other}`)]).toEqual([true, name === other])
  })
  fc.assert(property, { seed: 1, numRuns: 5000 })
})

it("a selector takes what is beneath a folder", () => {
  expect(["runs", "runs/a", "runs/a/b.md", "runs2"].map(selector("runs"))).toEqual([true, true, true, false])
  expect(["a", "a/b"].map(selector("**"))).toEqual([true, true])
})
