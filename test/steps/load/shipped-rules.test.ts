import * as fs from "node:fs"
import { expect, it } from "@effect/vitest"
import { Repo } from "../../support/repo.js"
import { findings, states, tiers } from "../../support/report.js"
import { scenario } from "../../support/scenario.js"

const shipped = JSON.parse(fs.readFileSync(new URL("../../../rulebook.json", import.meta.url), "utf8"))

it("every deleting rule asks first and says what it is for", () => {
  const deleting = shipped.rules.filter(({ lifetime }) => lifetime && lifetime !== "keep")
  expect(deleting.filter(({ always_confirm, note }) => !always_confirm || !note)).toEqual([])
})

const OFFERED =
  `.planning/phases/ABC-01-a .planning/workstreams/w/phases/01-a .sisyphus/plans/a.md _bmad-output/specs/spec-a/stories/1.md
  .aider.chat.history.md .claude/plans/a.md .cursor/plans/a.plan.md .kiro/specs/a .planning/2019-01-01-a .planning/debug/resolved/a.md
  .planning/phases/01-a .planning/quick/190101-abc-a .taskmaster/tasks/task_001.txt AUTH_FIX.md RLS_POLICY_FIX.md .github/IMPLEMENTATION_SUMMARY.md PR_DESCRIPTION.md HANDOFF.md _bmad-output/implementation-artifacts/1-2-a.md
  api/MIGRATION_COMPLETE.md conductor/tracks/a_20190101 docs/brainstorms/2019-01-01-a.md docs/plans/2019-01-01-a.md docs/stories/1.2.story.md
  docs/superpowers/specs/2019-01-01-a-design.md progress.md specs/001-a task_plan.md tests/QA_REPORT.md thoughts/shared/handoffs/a/b.md`.split(
    /\s+/,
  )

const SPARED =
  `.aider.conf.yml .claude/commands/create_handoff.md .cursor/commands/plan.md .github/ISSUE_TEMPLATE/BUG_REPORT.md .kiro/steering/a.md
  .planning/ROADMAP.md .planning/phases/999.1-a/a.md .specify/templates/plan.md .taskmaster/tasks/tasks.json SUMMARY.md TEST_PLAN.md
  _bmad-output/implementation-artifacts/deferred-work.md conductor/tracks.md docs/annual-report-2019.md docs/archive/OLD_REPORT.md docs/plans/roadmap.md
  docs/superpowers/specs/BACKLOG.md memory-bank/progress.md openspec/changes/a/FINAL_SUMMARY.md openspec/specs/a/spec.md pages/git-bugreport.md
  specs/001-a/RUNBOOK_DB.md specs/001-a/contracts/api.yaml specs/002-current/spec.md templates/WEEKLY_REPORT.md tests/data/RUN_SUMMARY.md`.split(
    /\s+/,
  )

scenario("they offer each tool's leftovers and spare the look-alikes", function* () {
  const isFile = (path) => /\.(md|txt)$/.test(path)
  const files = [...OFFERED.map((path) => (isFile(path) ? path : `${path}/notes.md`)), ...SPARED]
  const repo = new Repo(
    {
      ...Object.fromEntries(files.map((path) => [path, `# ${path}\n`])),
      ".specify/feature.json": '{"feature_directory": "specs/002-current"}',
    },
    400,
  )
  const report = yield* repo.commit({ "a.js": "" }).check()
  expect(tiers(report)).toEqual(Object.fromEntries(OFFERED.map((path) => [path, "confirm"])))
  expect(report.warnings).toEqual([])
})

scenario("progress.md is a planning tool's only beside its plan", function* () {
  expect((yield* new Repo({ "progress.md": "# Progress\n" }, 400).check()).entries).toEqual([])
})

scenario("a ticked OpenSpec change gets advice and no entry", function* () {
  const report = yield* new Repo(
    { "openspec/changes/a/tasks.md": "- [x] Done\n", "openspec/changes/b/tasks.md": "- [ ] Not\n" },
    400,
  ).check()
  expect([report.entries, findings(report, "lifecycle").map(({ fix }) => fix)]).toEqual([
    [],
    [expect.stringContaining("openspec archive"), undefined],
  ])
})

scenario("a plan or an audit that a living document relies on is not offered", function* () {
  const repo = new Repo(
    {
      "README.md": "See CI_PLAN.md and OLD_REPORT.md.",
      "CI_PLAN.md": "1",
      "site/mkdocs.yml": "",
      "site/docs/test-summary.md": "5",
      "OLD_PLAN.md": "2",
      "OLD_REPORT.md": "3",
      "tests/snapshots/a/run-report.md": "4",
    },
    400,
  )
  expect(states(yield* repo.commit({ "a.js": "" }).check())).toEqual({
    "CI_PLAN.md": "open",
    "site/docs/test-summary.md": "open",
    "OLD_PLAN.md": "idle",
    "OLD_REPORT.md": "open",
  })
})
