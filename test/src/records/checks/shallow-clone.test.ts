import { expect } from "@effect/vitest"
import { verdictOf } from "../../../support/records.js"
import { Repo } from "../../../support/repo.js"
import { scenario } from "../../../support/scenario.js"

const CHECK = "shallow-clone"

scenario("tells a shallow clone from a whole one", function* () {
  const repo = new Repo({ "a.md": "a" }).commit({ "a.md": "b" })
  repo.git("clone", "-q", "--depth=1", `file://${repo.dir}`, "../shallow")
  expect((yield* verdictOf(repo, CHECK)).found).toEqual([])
  expect((yield* verdictOf(repo.sibling("shallow"), CHECK)).found).toEqual([expect.stringContaining("shallow clone")])
})
