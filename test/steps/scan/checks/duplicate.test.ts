import { expect } from "@effect/vitest"
import { page, Repo } from "../../../support/repo.js"
import { places } from "../../../support/report.js"
import { scenario } from "../../../support/scenario.js"

scenario("notes every copy but one, whatever the scope", function* () {
  const repo = new Repo({
    "a.md": page("A"),
    "d/copy.md": `\uFEFF${page("A").replaceAll("\n", "\r\n")}`,
    "link.md": { link: "a.md" },
    "e1.md": "",
    "e2.md": "\n",
  })
  expect(places(yield* repo.check(), "duplicate")).toEqual(["d/copy.md a.md"])
  expect(places(yield* repo.check({ scope: "d/**" }), "duplicate")).toEqual(["d/copy.md a.md"])
})
