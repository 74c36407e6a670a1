import { expect, it } from "vitest"
import { paged } from "../../src/mcp/paging.js"
import { ANSWER_BYTES, fitted, fittedText, sizeOf } from "../../src/mcp/size.js"

const pagesOf = (lists, offset = 0) => {
  const page = fitted(paged(lists, { limit: 500, offset }))
  return [page, ...(page.next_offset ? pagesOf(lists, page.next_offset) : [])]
}

it.each([
  ["many lines", "+a line of it\n".repeat(9000)],
  ["one line", "漢😀".repeat(20_000)],
  ["what JSON escapes", '"\u0001\r\n'.repeat(20_000)],
])("pages hold every row, and the whole of a diff of %s", (_name, diff) => {
  const entries = Array.from({ length: 700 }, (_, n) => ({ path: `${"docs/".repeat(20)}${n}.md` }))
  const pages = pagesOf({ entries, diffs: [{ path: "a.md", diff }] })
  expect(Math.max(...pages.map(sizeOf))).toBeLessThanOrEqual(ANSWER_BYTES)
  expect(pages.flatMap((page) => page.entries)).toEqual(entries)
  expect(pages.flatMap((page) => page.diffs.map((row) => row.diff)).join("") === diff).toBe(true)
})

it("an answer with no pages keeps its shape, and says what was cut", () => {
  const applied = Array.from({ length: 5000 }, (_, n) => ({ path: `docs/${n}.md` }))
  const answer = fitted({ applied, diffs: [{ diff: "x".repeat(99_000) }], undo: "dochygiene undo 1" })
  expect(sizeOf(answer)).toBeLessThanOrEqual(ANSWER_BYTES)
  expect(answer).toMatchObject({ undo: "dochygiene undo 1", cut: expect.stringMatching(/5000 in all.*diff.*git show/) })
})

it("a change that was made does not ask to be called again", () => {
  const answer = fitted({ ...paged({ applied: [1, 2] }, { limit: 1 }), undo: "dochygiene undo 1" })
  expect([answer.next_offset, answer.more]).toEqual([undefined, expect.stringContaining("do not repeat")])
})

it("a long error is cut too", () => {
  const text = fittedText("漢".repeat(99_000))
  expect([Buffer.byteLength(text) <= ANSWER_BYTES, text]).toEqual([true, expect.stringContaining("Cut to fit")])
})
