import { expect } from "@effect/vitest"
import { verdictOf } from "../../../support/records.js"
import { expiring, Repo, rules } from "../../../support/repo.js"
import { scenario } from "../../../support/scenario.js"

const CHECK = "ineffective-rule"

scenario("names a rule that matches nothing, and one that always loses", function* () {
  const repo = new Repo({
    ...rules(
      expiring("gone/*.md"),
      { glob: "notes/", lifetime: "keep" },
      expiring("notes/*.md"),
      expiring("runs/*/"),
      { glob: "vendor/" },
      { glob: "old/", lifetime: "keep", frozen: true },
      { glob: "old/a.md", lifetime: "keep" },
    ),
    ...Object.fromEntries(["notes", "runs/1", "vendor", "old"].map((folder) => [`${folder}/a.md`, "a"])),
  })
  expect((yield* verdictOf(repo, CHECK)).found).toEqual([
    ".dochygiene-rules.json the rule gone/*.md matches nothing that git lists",
    ".dochygiene-rules.json the rule notes/ matches 1 file, and always loses to project:notes/*.md",
  ])
})
