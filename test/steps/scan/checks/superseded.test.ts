import { expect } from "@effect/vitest"
import { Repo } from "../../../support/repo.js"
import { places } from "../../../support/report.js"
import { scenario } from "../../../support/scenario.js"

scenario("notes a document that declares itself dead, and no other", function* () {
  const repo = new Repo({
    "a.md": "---\ntitle: A\nStatus: Deprecated\n---\n",
    "b.md": "# B\n\n**Status:** Superseded by [a](a.md)\n",
    "c.md": "# C\n\n> **DEPRECATED**: see elsewhere\n",
    "d.md": "---\nsuperseded_by: a.md\n---\n",
    "live.md": "---\ndeprecated: false\n---\n# Deprecated APIs\n\nStatus: Accepted, supersedes the old one\n",
  })
  expect(places(yield* repo.check(), "superseded")).toEqual(["a.md:3", "b.md:3", "c.md:3", "d.md:1"])
})
