import { expect } from "@effect/vitest"
import { Repo, settings } from "../../support/repo.js"
import { brokenIn, findings } from "../../support/report.js"
import { scenario } from "../../support/scenario.js"

scenario("the settings set a severity or turn a check off", function* () {
  const report = yield* new Repo({
    ...settings({ checks: { "broken-link": "warning", "broken-anchor": "off", nope: "off" } }),
    "a.md": "[a](b.md) [b](#c)",
  }).check()
  expect(findings(report, "broken-link", "broken-anchor").map(({ check, severity }) => [check, severity])).toEqual([
    ["broken-link", "warning"],
  ])
  expect([report.coverage[1].status, report.warnings]).toEqual(["n/a", [expect.stringContaining("nope")]])
})

scenario("a comment silences a line or a file", function* () {
  const lines = [
    "[a](1.md) <!-- dochygiene-disable-line -->",
    "<!-- dochygiene-disable-next-line broken-link -- made by the build -->",
    "[b](2.md)",
    "[c](3.md) <!-- dochygiene-disable-line orphan -->",
    "[d](4.md) `<!-- dochygiene-disable-line -->`",
  ]
  const files = {
    "a.md": lines.join("\n\n"),
    "b.md": "<!-- dochygiene-disable-file -->\n\n[a](1.md)",
    "c.mdx": "{/* dochygiene-disable-next-line */}\n\n[a](1.md)",
  }
  expect(yield* brokenIn(files)).toEqual(["a.md:7 3.md", "a.md:9 4.md"])
})
