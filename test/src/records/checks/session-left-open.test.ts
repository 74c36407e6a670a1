import { expect } from "@effect/vitest"
import { POLICY, policy, STATE, verdictOf } from "../../../support/records.js"
import { Repo } from "../../../support/repo.js"
import { scenario } from "../../../support/scenario.js"

const CHECK = "session-left-open"

const open = (id, startedAt, more = "") => ({
  [`${STATE}/sessions-open/${id}.yaml`]: `session_id: ${id}\nstarted_at: ${startedAt}\n${more}`,
})
const event = (session, name) => JSON.stringify({ ts: "2020-06-01T11:00:00Z", event: name, session })

scenario("goes by the last sign of life, in this checkout", function* () {
  const repo = new Repo(policy(5)).write({
    ...open("idle", "2020-05-29T08:00:00Z"),
    ...open("busy", "2020-05-29T08:00:00Z"),
    ...open("at-the-limit", "2020-06-01T00:00:00Z"),
    ...open("foreign", "2020-05-29T08:00:00Z", "worktree: /elsewhere\n"),
    [`${STATE}/ledger.jsonl`]: [event("busy", "task.checkpoint"), event("idle", "session.recovered"), '{"ts'].join(
      "\r\n",
    ),
  })
  expect(yield* verdictOf(repo, CHECK)).toEqual({
    status: "checked",
    found: [
      `${STATE}/sessions-open/idle.yaml idle is still open, with no sign of life for 3d 4h; session.stranded_after is 12h`,
    ],
  })
})

scenario("falls back on the freshness limit, and has none of its own", function* () {
  const repo = new Repo(open("a", "2020-05-29T08:00:00Z"))
  expect(yield* verdictOf(repo, CHECK)).toEqual({ status: "n/a", found: [] })
  repo.write({ [POLICY]: "session:\n  freshness:\n    stale_minutes: 2880\n" })
  expect((yield* verdictOf(repo, CHECK)).found).toEqual([expect.stringContaining("stale_minutes is 2d")])
})

scenario("is blocked by a start that never was", function* () {
  const repo = new Repo(policy(5)).write(open("a", "2020-02-31T08:00:00Z"))
  expect(yield* verdictOf(repo, CHECK)).toEqual({ status: "blocked", found: [] })
})

scenario("knows this checkout however its path is spelled", function* () {
  const repo = new Repo({ ...policy(5), here: { link: "." } })
  repo.write({
    ...open("slash", "2020-05-29T08:00:00Z", `worktree: ${repo.dir}/\n`),
    ...open("symlink", "2020-05-29T08:00:00Z", `worktree: ${repo.at("here")}\n`),
    ...open("beneath", "2020-05-29T08:00:00Z", `worktree: ${repo.at(".ai")}\n`),
  })
  expect((yield* verdictOf(repo, CHECK)).found.map((line) => line.split(" ")[1])).toEqual(["slash", "symlink"])
})

scenario("calls no session idle while the ledger cannot be read", function* () {
  const repo = new Repo(policy(5)).write({ ...open("a", "2020-05-29T08:00:00Z"), [`${STATE}/ledger.jsonl`]: "\0" })
  expect(yield* verdictOf(repo, CHECK)).toEqual({ status: "blocked", found: [] })
})
