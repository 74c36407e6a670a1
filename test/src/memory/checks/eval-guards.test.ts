import { expect } from "@effect/vitest"
import { evalCoverage } from "../../../../src/memory/memory.js"
import { Repo } from "../../../support/repo.js"
import { scenario } from "../../../support/scenario.js"
import { audit, LEARNINGS } from "../support.js"

scenario("counts the project's own patterns and rules that a case guards", function* () {
  const repo = new Repo({
    [LEARNINGS]: "",
    "ai/evals/cases/inline.md": '---\nguards: ["rules/a.md", b.md] # two\n---\n',
    "ai/evals/cases/block.md": "# Case\r\nguards:\r\n  - ai/patterns/c.md\r\n",
    "ai/evals/cases/_template.md": "guards: [d.md]",
    ".claude/rules/a.md": "a",
    ".claude/rules/packed.md": "---\npack: backend\n---\n",
    ...Object.fromEntries(["b", "c", "d", "README", "_draft"].map((name) => [`ai/patterns/${name}.md`, name])),
  })
  expect((yield* audit(repo)).findings).toMatchObject([
    { class: "KN-36", verdict: "info", message: "2 cases; 3 of 4 units guarded" },
  ])
  expect((yield* repo.run(evalCoverage)).unguarded).toEqual(["ai/patterns/d.md"])
})
