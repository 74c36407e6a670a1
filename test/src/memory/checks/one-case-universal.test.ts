import { expect } from "@effect/vitest"
import { scenario } from "../../../support/scenario.js"
import { CODE, DRIFT, entries, entry, LEARNINGS, titles } from "../support.js"

scenario("doubts a universal with one case, unless it is about safety", function* () {
  const files = {
    ...CODE,
    [LEARNINGS]: entries({
      "always sort tabs": "`src/a.ts:1` and again `src/a.ts:1`",
      "never rename the product": "",
      "in the rule": "Source: review\nRepeated: 1\nScope: web\n\nRule: every list is sorted",
      "always two": "`src/a.ts:1` `src/a.ts:2`",
      "always seen": "Seen: 3",
      "never force-push": "",
      "never test in prod": "",
      scoped: "Scope: all modules\n`Promise.all` was not slow at all.",
    }),
    [DRIFT]: entry("always drifting"),
  }
  expect(yield* titles("one-case-universal", files)).toEqual([
    "always sort tabs",
    "never rename the product",
    "in the rule",
  ])
})
