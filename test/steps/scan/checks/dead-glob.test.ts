import { expect } from "@effect/vitest"
import { Repo } from "../../../support/repo.js"
import { places } from "../../../support/report.js"
import { scenario } from "../../../support/scenario.js"

const rule = (fields) => `---\n${fields}\n---\nBe careful.\n`

scenario("warns of a rule whose files are gone, where the scope decides when it loads", function* () {
  const repo = new Repo({
    "api/a.py": "",
    "web/a.ts": "",
    ".claude/rules/gone.md": rule("paths:\n  - api/**/*.py"),
    ".claude/rules/partly.md": rule("paths: api/**, web/**"),
    ".claude/rules/never.md": rule("paths: ios/**"),
    ".cursor/rules/gone.mdc": rule("description: API\nglobs: *.py"),
    ".cursor/rules/always.mdc": rule("globs: *.py\nalwaysApply: true"),
    ".github/instructions/a.instructions.md": rule('applyTo: "**/*.{py,pyi}"'),
    ".kiro/steering/manual.md": rule('inclusion: manual\nfileMatchPattern: "api/**"'),
  }).commit({ api: null })
  expect(places(yield* repo.check(), "dead-glob")).toEqual([
    ".claude/rules/gone.md:2 api/**/*.py",
    ".cursor/rules/gone.mdc:3 *.py",
    ".github/instructions/a.instructions.md:2 **/*.{py,pyi}",
  ])
})
