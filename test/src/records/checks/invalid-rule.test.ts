import { expect } from "@effect/vitest"
import { verdictOf } from "../../../support/records.js"
import { Repo, rules, settings } from "../../../support/repo.js"
import { scenario } from "../../../support/scenario.js"

const CHECK = "invalid-rule"

scenario("names skipped and inactive rules, and unknown checks", function* () {
  const repo = new Repo({
    ...rules({ glob: "a/", lifetime: "keep", frozn: true }, { glob: "b/", confirmed_by: undefined }, { glob: "c/" }),
    ...settings({ checks: { orphans: "off" } }),
  })
  expect((yield* verdictOf(repo, CHECK)).found).toEqual([
    expect.stringContaining('.dochygiene-rules.json the rule a/ is skipped: unknown field "frozn"'),
    ".dochygiene-rules.json the rule b/ is inactive until it has confirmed_by",
    ".dochygiene.json there is no check named orphans",
  ])
})
