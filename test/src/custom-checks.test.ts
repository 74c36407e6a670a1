import { expect } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { clean, sweep } from "../../src/hygiene/clean.js"
import { runCheck as check } from "../../src/hygiene/run-check.js"
import { findingsOf } from "../../steps/finalize/report.js"
import { CHECKS } from "../../steps/scan/checks/registry.js"
import { Repo } from "../support/repo.js"
import { scenario } from "../support/scenario.js"

const renamed = {
  id: "renamed",
  category: "stale",
  severity: "error",
  class: "blocking",
  commands: ["check"],
  claim: "No file starts with old.",
  run: ({ snapshot }) =>
    Effect.succeed({
      detail: "",
      findings: snapshot.paths
        .filter((path) => snapshot.text(path)?.startsWith("old"))
        .map((path) => ({
          path,
          target: "old",
          message: "renamed",
          repair: { start: 0, end: 3, text: "new", leads_to: path, proven: true },
        })),
    }),
}
const checks = [...CHECKS, renamed]
const sample = () => new Repo({ "a.md": "old a", "app.js": "old()", "latin.js": Buffer.from("old é", "latin1") })

scenario("a finding on a file that is not Markdown is reported", function* () {
  const repo = sample()
  repo.write({ "b.js": "old" }).git("add", "b.js")
  const paths = (report) => findingsOf(report).map(({ path }) => path)
  expect(paths(yield* repo.check({ checks }))).toEqual(["a.md", "app.js", "b.js", "latin.js"])
  expect(paths(yield* repo.check({ checks, staged: true }))).toEqual(["b.js"])
  expect(paths(yield* repo.check({ checks, scope: "a.md" }))).toEqual(["a.md"])
})

scenario("its repairs are applied, but not to a file that would lose bytes", function* () {
  const repo = sample()
  const { applied } = yield* repo.run(sweep({ checks }))
  expect([applied.length, repo.read("a.md"), repo.read("app.js")]).toEqual([2, "new a", "new()"])
})

scenario("a clean that was not given the check says so", function* () {
  const { skipped } = yield* sample().run(Effect.zipRight(check({ checks }), clean()))
  expect(skipped[0]).toEqual({
    path: "a.md",
    reason: "rule-changed-since-check",
    detail: expect.stringContaining("renamed, which clean was not given"),
  })
})
