import { spawnSync } from "node:child_process"
import { expect, it } from "@effect/vitest"
import { ALL_CHECKS } from "../../../src/checks.js"
import { closed, policy, SESSIONS, STATE } from "../../support/records.js"
import { BIN, Repo, settings } from "../../support/repo.js"

const OPEN = { [`${STATE}/sessions-open/hand.yaml`]: "session_id: s-1\nstarted_at: 2020-05-01T10:00:00Z\n" }
const json = (repo, ...args) => JSON.parse(repo.cli([...args, "--format", "json"]).stdout)

it("each finding's command shows it again and no other, from any folder", () => {
  const repo = new Repo({
    ...policy(1),
    ...closed(1, "checkpoints: [gone.md]\n"),
    [`${SESSIONS}/it's $odd.md`]: "",
  }).write(OPEN)
  const { findings } = json(repo, "watch")
  expect(findings).toHaveLength(4)
  for (const finding of findings) {
    const script = `dochygiene() { "$NODE" "$BIN" "$@"; }; ${finding.reproduce} --format json`
    const env = { ...process.env, NODE: process.execPath, BIN }
    const again = spawnSync("sh", ["-c", script], { cwd: repo.at(".ai"), env, encoding: "utf8" })
    expect([JSON.parse(again.stdout).findings, again.status]).toEqual([[finding], Number(finding.severity === "error")])
  }
})

it("advice blocks nothing, changes nothing, and is shown with its command", () => {
  const repo = new Repo(policy(1)).write(OPEN)
  const before = repo.fingerprint()
  const { stdout, status } = repo.cli(["doctor"])
  expect([status, repo.fingerprint()]).toEqual([0, before])
  expect(stdout).toMatch(/again: dochygiene doctor --only session-left-open.*1 finding, only advice/s)
  expect(repo.cli(["watch", "--fail-on", "warning"]).status).toBe(1)
  expect(repo.cli(["watch", "--only", "orphan"])).toMatchObject({ status: 2, stdout: "" })
})

it("doctrine lists and shows every check", () => {
  const repo = new Repo(settings({ checks: { orphan: "off" } }))
  const { doctrines } = json(repo, "doctrine", "list")
  expect(doctrines.map(({ id }) => id)).toEqual(ALL_CHECKS.map(({ id }) => id))
  expect(json(repo, "doctrine", "show", "orphan")).toMatchObject({
    class: "advisory",
    commands: ["check"],
    configured: "off",
  })
  expect(repo.cli(["doctrine", "show", "orphans"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Did you mean orphan?"),
  })
})
