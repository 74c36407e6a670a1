import { expect } from "@effect/vitest"
import { Repo } from "../../../support/repo.js"
import { findings } from "../../../support/report.js"
import { scenario } from "../../../support/scenario.js"

/** Each line has 64 bytes. */
const lines = (count) => `${"row ".repeat(15)}row\n`.repeat(count)

scenario("finds the line at which Codex cuts, counting the files above, and a large start", function* () {
  const repo = new Repo({
    "AGENTS.md": lines(500),
    "web/AGENTS.md": lines(20),
    "api/AGENTS.md": lines(12),
    "CLAUDE.md": "@docs/long.md\n",
    "docs/long.md": lines(700),
  })
  expect(
    findings(yield* repo.check(), "context-size").map(({ path, line, severity }) => [path, line, severity]),
  ).toEqual([
    ["CLAUDE.md", undefined, "info"],
    ["web/AGENTS.md", 13, "warning"],
  ])
  expect(repo.cli(["explain", "CLAUDE.md"]).stdout).toMatch(/docs\/long\.md.*11,200 tokens/)
})

scenario("a root file that is too long by itself is the only one named", function* () {
  const repo = new Repo({ "AGENTS.md": "Row.\n".repeat(7000), "oars/AGENTS.md": "Pull.\n" })
  expect(findings(yield* repo.check(), "context-size").map(({ path }) => path)).toEqual(["AGENTS.md"])
})
