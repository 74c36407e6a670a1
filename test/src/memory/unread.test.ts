import { expect } from "@effect/vitest"
import { memoryText } from "../../../src/reporters/memory.js"
import { Repo } from "../../support/repo.js"
import { scenario } from "../../support/scenario.js"
import { audit, DRIFT, declaring, entry, FAILURES, FEEDBACK, LEARNINGS } from "./support.js"

const blockedIn = ({ coverage }) => coverage.filter(({ status }) => status === "blocked").map((row) => row.class)

scenario("lessons in a shape that is not read block their sink, and an empty sink stays empty", function* () {
  const { sinks } = yield* audit({
    [LEARNINGS]: "# Learnings\n\n- Keep pull requests small\n",
    [FEEDBACK]: "# Feedback\n\n## Money\nSee `src/gone.ts:4`.\n",
    [DRIFT]: `${declaring("Status: OPEN")}- Append, and do not edit.\n`,
    [FAILURES]: "# Failures\n\nNothing yet. Lessons go to `ai/conventions.md`.\n",
  })
  expect(sinks.map(({ status }) => status)).toEqual(["blocked", "blocked", "checked", "checked"])
})

scenario("a rule file that cannot be read blocks the search for contradictions", function* () {
  const report = yield* audit({
    [LEARNINGS]: entry("reads", "Source: user", "Status: RAW"),
    "CLAUDE.md": Buffer.from("Always use `transactions`.\n", "utf16le"),
    ".claude/rules/logo.png": Buffer.of(0),
  })
  expect(blockedIn(report)).toEqual(["KN-22"])
  expect(memoryText(report, { colour: false, verbose: false, width: 200 })).toMatch(
    /not read: CLAUDE.md\n.*1 check could not be finished/s,
  )
})

scenario("a topic file may be a symlink, and a dead one blocks only the classes that read it", function* () {
  const repo = new Repo({
    [LEARNINGS]: entry("retry the upload", "Source: user", "Status: RAW"),
    "topic.md": "---\ndescription: Retry the upload\n---\n",
    "host/live.md": { link: "../topic.md" },
    "host/dead.md": { link: "../gone.md" },
  })
  const report = yield* audit(repo, { memoryDir: "host" })
  expect(report.findings[0]?.message).toBe("has the same heading as memory:live.md:1")
  expect(blockedIn(report)).toEqual(["KN-21", "KN-22"])
})

scenario("a table with an entry to a row blocks its sink", function* () {
  const header = "# Sink\n\n| Lesson | Date | Status |\n|---|---|---|\n"
  const { sinks } = yield* audit({ [LEARNINGS]: `${header}| Retry | 2020-04-01 | READY |\n`, [FEEDBACK]: header })
  expect(sinks.map(({ status }) => status)).toEqual(["blocked", "checked"])
})

scenario("a hook that cannot be read blocks the classes that need it, and one behind a symlink is read", function* () {
  const search = `grep "^Status: RAW" ${LEARNINGS}\n`
  const report = yield* audit({
    [LEARNINGS]: entry("reads", "Never import `moment`.", "Source: user", "- Status: RAW"),
    "scripts/start.sh": search,
    ".claude/hooks/linked.sh": { link: "../../scripts/start.sh" },
    ".claude/hooks/dead.sh": { link: "gone.sh" },
    ".claude/hooks/wide.ps1": Buffer.from(`\uFEFF${search}`, "utf16le"),
    ".claude/hooks/chime.wav": Buffer.of(0),
  })
  expect(blockedIn(report)).toEqual(["KN-26", "KN-27"])
  expect(report.coverage.find((row) => row.class === "KN-27").detail).toBe(
    "1 contract; not read: .claude/hooks/dead.sh, .claude/hooks/wide.ps1",
  )
  expect(report.findings.filter((each) => each.class === "KN-27")).toMatchObject([{ path: "scripts/start.sh" }])
})

scenario("and so does a curator that cannot be read", function* () {
  const curator = { ".claude/agents/knowledge-curator.md": Buffer.from("Take status OPEN.\n", "utf16le") }
  expect(blockedIn(yield* audit({ ...curator, [DRIFT]: entry("a", "Status: OPEN") }))).toEqual(["KN-27"])
})
