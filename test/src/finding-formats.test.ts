import { expect, it } from "@effect/vitest"
import { Repo } from "../support/repo.js"

const BASELINE = ".dochygiene-baseline.json"

const sample = () =>
  new Repo({
    "README.md": "# Home\n\n[Gone](gone.md)\n",
    "docs/design.md": "# Design\n\n## The keel is superseded\n\nText.\n",
    "ai/dynamic/learnings.md":
      "# Learnings\n\n### 2030-01-02 Oil the oars\n\n- Status: RAW\n- Source: `src/oars.ts:3`\n",
    ".ai/repo/sessions/one.md": "No front matter.\n",
  })

const COMMANDS = [
  ["memory", "stale-evidence", "ai/dynamic/learnings.md", 1],
  ["doctor", "session-record-integrity", ".ai/repo/sessions/one.md", 1],
  ["watch", "session-record-integrity", ".ai/repo/sessions/one.md", 1],
  ["docs lint", "supersession", "docs/design.md", 0],
]

const run = (repo, command, ...flags) => repo.cli([...command.split(" "), "--now", "2030-01-03", ...flags])
const json = (...args) => JSON.parse(run(...args, "--format", "json").stdout)

it.each(COMMANDS)("%s speaks SARIF and annotations", (command, check, path, status) => {
  const repo = sample()
  const sarif = run(repo, command, "--format", "sarif")
  const [{ results, tool }] = JSON.parse(sarif.stdout).runs
  const uris = results
    .filter(({ ruleId }) => ruleId === check)
    .map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri)
  expect([sarif.status, uris]).toEqual([status, [path]])
  expect(tool.driver.rules.map(({ id }) => id)).toEqual(expect.arrayContaining(results.map(({ ruleId }) => ruleId)))
  expect(run(repo, command, "--format", "github").stdout).toMatch(
    new RegExp(`^::\\w+ file=${path},line=\\d+,title=${check}::`, "m"),
  )
})

it.each(COMMANDS)("%s has a baseline, in the same file as check's", (command, check, path) => {
  const repo = sample()
  run(repo, "check", "--update-baseline")
  expect(run(repo, command, "--update-baseline").status).toBe(0)
  run(repo, "check", "--update-baseline")
  const checks = () => JSON.parse(repo.read(BASELINE)).findings.map((row) => row.check)
  expect(checks()).toEqual(expect.arrayContaining(["broken-link", check]))
  const found = (...flags) => json(repo, command, ...flags).findings.filter((finding) => finding.check === check).length
  expect([run(repo, command).status, found(), found("--no-baseline")]).toEqual([0, 0, 1])

  repo.write({ [path]: command === "memory" ? "# Learnings\n" : null })
  run(repo, command, "--update-baseline")
  expect(checks()).toEqual(["broken-link"])
})

it("a run of some checks leaves the rows of the others", () => {
  const repo = sample()
  run(repo, "memory", "--update-baseline")
  const before = repo.read(BASELINE)
  expect(json(repo, "memory", "--classes", "2", "--update-baseline").baseline.fixed).toEqual([])
  expect(repo.read(BASELINE)).toBe(before)
})

it("a row accepts only the fault that it was made for", () => {
  const repo = sample()
  run(repo, "memory", "--update-baseline")
  const sink = "ai/dynamic/learnings.md"
  repo.write({ [sink]: repo.read(sink).replace("Oil the oars", "Tar the hull") })

  expect(json(repo, "memory").baseline.accepted).toBe(0)
})

it("SARIF says when a part could not be checked", () => {
  const repo = sample().write({ "ai/dynamic/learnings.md": "```\n### 2030-01-02 Hidden\n" })
  expect(JSON.parse(run(repo, "memory", "--format", "sarif").stdout).runs[0].invocations[0].executionSuccessful).toBe(
    false,
  )
})
