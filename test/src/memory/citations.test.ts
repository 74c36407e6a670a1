import { expect } from "@effect/vitest"
import { scenario } from "../../support/scenario.js"
import { CODE, entries, LEARNINGS, titles } from "./support.js"

scenario("reads citations that are joined by a comma, have a remark, or name their line as GitHub does", function* () {
  const sink = entries({
    comma: "Where: src/a.ts:1,src/a.ts:9",
    remark: "Where: `src/gone.ts:3 (the helper)`",
    anchor: "Where: src/gone.ts#L4",
    lines: "Where: src/a.ts:1,3;src/a.ts#L2",
    url: "Where: https://example.com/a,b/gone.ts#L4",
  })
  expect(yield* titles("stale-evidence", { ...CODE, [LEARNINGS]: sink })).toEqual(["comma", "remark", "anchor"])
})

scenario("a file in a dependency is not stale, unless the package or the folder is the repository's own", function* () {
  const files = {
    "package.json": JSON.stringify({ dependencies: { lodash: "4", "@scope/a": "1", "@own/b": "*", config: "3" } }),
    "packages/b/package.json": JSON.stringify({ name: "@own/b" }),
    "config/default.json": "{}",
    [LEARNINGS]: entries({
      installed: "`lodash/fp.js` and `@scope/a/index.js:3`",
      workspace: "`@own/b/gone.ts`",
      folder: "`config/gone.json`",
    }),
  }
  expect(yield* titles("stale-evidence", files)).toEqual(["workspace", "folder"])
})

scenario("every line of a range or a list must exist, and a column is no line", function* () {
  const [over, fitting] = [
    [":2-4", ":2–9", "#L2-L9", ":1,9", ":2..9", ":2:1-9:1", "#L2C1-L9C2"],
    [":2-3", ":3:80", ":3:5-80", "#L2C5-L3C80", ":1-3 (the 40 helpers)"],
  ]
  const sink = entries(Object.fromEntries([...over, ...fitting].map((end) => [end, `Where: \`src/a.ts${end}\``])))
  expect(yield* titles("stale-evidence", { ...CODE, [LEARNINGS]: sink })).toEqual(over)
})

scenario("lines may follow the closing backtick", function* () {
  const [over, fitting] = [
    [":2-9", " lines 2-9", " (line 9)", ", lines 2–9"],
    [" lines 2-3", ": 90 lines", " line 80% covered"],
  ]
  const ends = [...over, ...fitting]
  const sink = entries(Object.fromEntries(ends.map((end, at) => [`case ${at}`, `Where: \`src/a.ts\`${end}`])))
  expect(yield* titles("stale-evidence", { ...CODE, [LEARNINGS]: sink })).toEqual(over.map((_, at) => `case ${at}`))
})
