import { expect } from "@effect/vitest"
import { Repo } from "../../../support/repo.js"
import { places } from "../../../support/report.js"
import { scenario } from "../../../support/scenario.js"

scenario("notes a document in the docs folder that nothing refers to", function* () {
  const files = {
    "docs/README.md": "[a](linked.md)",
    "docs/linked.md": "1",
    "docs/named.md": "2",
    Makefile: "cat docs/named.md",
    "docs/lost.md": "[me](lost.md)",
    "other.md": "3",
  }
  expect(places(yield* new Repo(files).check(), "orphan")).toEqual(["docs/lost.md"])
  expect(places(yield* new Repo({ ...files, "mkdocs.yml": "site_name: x" }).check(), "orphan")).toEqual([])
})
