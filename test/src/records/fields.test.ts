import { expect, it } from "@effect/vitest"
import * as Either from "effect/Either"
import fc from "fast-check"
import { parse } from "yaml"
import { parseFields } from "../../../src/records/read/fields.js"

const text = fc.stringOf(fc.constantFrom(..."ab0./-:#\"'\\ \t[]{},&*!|>é".split("")), { maxLength: 8 })

const ours = (lines) =>
  Either.match(parseFields("a.md", lines, 1), {
    onLeft: () => "invalid",
    onRight: (fields) => fields.get("key")?.values.map((value) => value.text),
  })

it("reads a scalar as the YAML parser does, and never throws", () => {
  fc.assert(
    fc.property(text, (value) => {
      const line = `key: ${value}`
      const theirs = Either.try(() => parse(line, { schema: "failsafe", logLevel: "error" }).key)
      const read = ours([line])
      if (Either.isRight(theirs) && typeof theirs.right === "string")
        expect(read).toEqual([theirs.right].filter(Boolean))
      // An alias of nothing fails only when it is resolved, which a record's never is.
      if (Either.isLeft(theirs) && !value.includes("*")) expect(read).toBe("invalid")
    }),
    { seed: 7, numRuns: 3000 },
  )
})

it("reads back any list of quoted values", () => {
  fc.assert(
    fc.property(fc.array(text.filter(Boolean)), (values) => {
      expect(ours(["key:", ...values.map((value) => `  - ${JSON.stringify(value)}`)])).toEqual(values)
    }),
    { seed: 7 },
  )
})
