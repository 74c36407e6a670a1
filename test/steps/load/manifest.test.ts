import { expect } from "@effect/vitest"
import { sweep } from "../../../src/hygiene/clean.js"
import { rm } from "../../../src/hygiene/rm-mv.js"
import { expiring, Repo, rules } from "../../support/repo.js"
import { applied } from "../../support/report.js"
import { scenario } from "../../support/scenario.js"

const PLACES = "sections:\n  sessions: log [1]\nlocal:\n  path: mine\n"
const withManifest = (text) =>
  new Repo({
    ...rules(expiring(".ai/**/*.md")),
    ".ai/manifest.yaml": text,
    ".ai/log [1]/a.md": "# A\n",
    ".ai/mine/state/handovers/b.md": "# B\n",
    ".ai/other/c.md": "# C\n",
  })

scenario("the folders that only the manifest names are frozen", function* () {
  const repo = withManifest(`schema: ai-repository/v1\n${PLACES}`)
  expect(applied(yield* repo.run(sweep({ confirm: ["**"] })))).toEqual([".ai/other/c.md"])
  expect(yield* repo.refusal(rm([".ai/log [1]/a.md"]))).toContain("frozen")
})

scenario("another tool's manifest freezes nothing", function* () {
  const { entries, warnings } = yield* withManifest(PLACES).check()
  expect([entries.length, warnings]).toEqual([3, []])
})

scenario("a warning says when the manifest cannot be followed", function* () {
  const { warnings } = yield* withManifest("schema: ai-repository/v1\nsections:\n  sessions: ../../log\n").check()
  expect(warnings).toEqual([
    ".ai/manifest.yaml names ../log, which is not below the repository's root. Its folders of records are not frozen.",
  ])
})
