import { expect, it } from "@effect/vitest"
import { runCheck as check } from "../../../src/hygiene/run-check.js"
import { withRules } from "../../../steps/load/rulebook-edit.js"
import { expiring, Repo, rules, settings } from "../../support/repo.js"
import { states, tiers } from "../../support/report.js"
import { scenario } from "../../support/scenario.js"

const RULES = ".dochygiene-rules.json"

for (const [file, text, message] of [
  [RULES, '{\n  "schema_version": 1,\n  "rules": [],\n}', /rules\.json:4:1: not valid JSON.*comma/],
  [RULES, '{"schema_version": 1, "rules": [], "rules": []}', /"rules" is given twice/],
  [RULES, '{"schema_version": 2, "new": []}', /schema_version 2.*upgrade/],
  [RULES, '{"rules": []}', /schema_version: is missing/],
  [RULES, "", /not valid JSON/],
  [RULES, " ".repeat(1_100_000), /limit of 1 MB/],
  [RULES, rules({ glob: "*a".repeat(9) })[RULES], /limit of 8 stars/],
  [
    ".dochygiene.json",
    '{"checks": {"orphan": "loud"}}',
    /checks\.orphan: expected "error" or "warning" or "info" or "off", got "loud"/,
  ],
  [".dochygiene.json", '{"model": "command:true"}', /unknown field "model"/],
  [".dochygiene.json", '{"docs": "../elsewhere"}', /inside the repository/],
  [".dochygiene.json", "null", /expected/],
]) {
  scenario(`refuses ${String(message)}, and writes nothing`, function* () {
    const repo = new Repo({ [file]: text })
    expect(yield* repo.refusal(check())).toMatch(message)
    expect(repo.exists(".cc-os")).toBe(false)
  })
}

scenario("a bad rule is skipped, and what it matches is never auto", function* () {
  const bad = [
    { glob: "s/a.md", lifetime: "kepe" },
    { glob: "s/b.md", lifetime: "keep", confirmed_by: undefined },
    { glob: "s/c.md", max_age_days: 3 },
  ]
  const report = yield* new Repo({
    ...rules(expiring("s/*.md"), ...bad),
    "s/a.md": "a",
    "s/b.md": "b",
    "s/c.md": "c",
    "s/d.md": "d",
  }).check()
  expect(tiers(report)).toEqual({ "s/a.md": "confirm", "s/b.md": "confirm", "s/c.md": "confirm", "s/d.md": "auto" })
  expect(report.warnings).toEqual([
    expect.stringMatching(/s\/a\.md is skipped: lifetime/),
    expect.stringMatching(/s\/b\.md is inactive/),
    expect.stringMatching(/lifetime is missing/),
  ])
})

scenario("the docs folder that the settings name has a frozen archive", function* () {
  const report = yield* new Repo({
    ...settings({ docs: "./manual/" }),
    ...rules(expiring("**/*.md")),
    "manual/archive/a.md": "a",
  }).check()
  expect(states(report)).toEqual({ "manual/archive/a.md": "keep" })
})

it("adding a rule leaves the rest of the file as it was", () => {
  const text = '\uFEFF{\r\n\t"schema_version": 1,\r\n\t"rules": [\r\n\t\t{"glob":"a"}\r\n\t]\r\n}'
  expect(withRules(text, [{ glob: "b" }])).toBe(text.replace('"a"}', '"a"},\r\n\t\t{\r\n\t\t\t"glob": "b"\r\n\t\t}'))
})
