import { expect } from "@effect/vitest"
import { verdictOf } from "../../../support/records.js"
import { Repo } from "../../../support/repo.js"
import { scenario } from "../../../support/scenario.js"

const CHECK = "unfinished-run"

scenario("names the journal that a run left, and leaves it", function* () {
  const [repo, journal] = [new Repo({ "a.md": "a" }), ".git/dochygiene/journal.json"]
  expect((yield* verdictOf(repo, CHECK)).found).toEqual([])
  expect((yield* verdictOf(repo.write({ [journal]: "{}" }), CHECK)).found).toEqual([expect.stringContaining(journal)])
  expect(repo.exists(journal)).toBe(true)
})
