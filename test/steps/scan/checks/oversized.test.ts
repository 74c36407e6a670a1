import { expect } from "@effect/vitest"
import { Repo } from "../../../support/repo.js"
import { places } from "../../../support/report.js"
import { scenario } from "../../../support/scenario.js"

scenario("notes a document over 500 lines", function* () {
  expect(
    places(yield* new Repo({ "at.md": "a\n".repeat(500), "over.md": `${"b\n".repeat(500)}b` }).check(), "oversized"),
  ).toEqual(["over.md"])
})
