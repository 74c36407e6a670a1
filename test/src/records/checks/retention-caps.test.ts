import { expect } from "@effect/vitest"
import { closed, closedText, POLICY, policy, SESSIONS, STATE, verdictOf } from "../../../support/records.js"
import { Repo, settings } from "../../../support/repo.js"
import { scenario } from "../../../support/scenario.js"

const CHECK = "retention-caps"

const caps = (cap) =>
  policy(
    cap,
    `checkpoint:\n  retention_max_files: ${cap}\nhandover:\n  retention_max_files: ${cap}\nledger:\n  retention_max_lines: ${cap}\n`,
  )
const two = (folder) => ({ [`${folder}/a.md`]: closedText(1), [`${folder}/b.md`]: closedText(2) })

scenario("counts all four, and allows as many as the cap", function* () {
  const repo = new Repo({
    ...caps(2),
    ...two(SESSIONS),
    ...two(`${SESSIONS}/archive`),
    ...two(`${STATE}/checkpoints`),
    ...two(`${STATE}/handovers`),
    [`${SESSIONS}/README.md`]: "",
    [`${STATE}/ledger.jsonl`]: "{}\r\n{}\r\n\r\n",
  })
  expect(yield* verdictOf(repo, CHECK)).toEqual({ status: "checked", found: [] })
  expect((yield* verdictOf(repo.write(caps(1)), CHECK)).found).toEqual([
    `${STATE}/checkpoints 2 checkpoints, over the cap of 1 (checkpoint.retention_max_files)`,
    `${STATE}/handovers 2 handovers, over the cap of 1 (handover.retention_max_files)`,
    `${STATE}/ledger.jsonl 2 ledger lines, over the cap of 1 (ledger.retention_max_lines)`,
    `${SESSIONS} 2 sessions, over the cap of 1 (session.retention_max_files)`,
  ])
})

scenario("is n/a with no cap, and blocked by one that it cannot read", function* () {
  const repo = new Repo({ ...closed(1), [POLICY]: "version: 1\n" })
  expect(yield* verdictOf(repo, CHECK)).toEqual({ status: "n/a", found: [] })
  expect(yield* verdictOf(repo.write(policy("many")), CHECK)).toEqual({ status: "blocked", found: [] })
})

const CAP = "session:\n  retention_max_files: 1\n"
const LAYOUTS = {
  ".majordomus/state/sessions": { ".majordomus/policy.yaml": CAP },
  ".ai/local/state/sessions": { [POLICY]: CAP },
  ".ai/shared/log": {
    ".ai/manifest.yaml": "schema: ai-repository/v1\nsections:\n  policy: p.yaml\n  sessions: shared/log\n",
    ".ai/p.yaml": CAP,
  },
  "work/a": { ...settings({ records: { sessions: "./work/a/", policy: "work/p.yml" } }), "work/p.yml": CAP },
  "work/b": { ...settings({ records: { sessions: "work/b", max_sessions: 1 } }), ...policy(9) },
}

for (const [folder, files] of Object.entries(LAYOUTS))
  scenario(`finds the records in ${folder}`, function* () {
    const { found } = yield* verdictOf(new Repo({ ...files, ...two(folder) }), CHECK)
    expect(found).toEqual([expect.stringContaining(`${folder} 2 sessions, over the cap of 1`)])
  })
