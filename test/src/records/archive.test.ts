import * as fs from "node:fs"
import { expect } from "@effect/vitest"
import { undo } from "../../../src/hygiene/runs.js"
import { archiveRecords } from "../../../src/records/archive.js"
import {
  closed,
  closedText,
  nameOn,
  POLICY,
  policy,
  SESSIONS,
  STATE,
  sessionOn,
  verdictOf,
} from "../../support/records.js"
import { Repo, settings } from "../../support/repo.js"
import { scenario } from "../../support/scenario.js"

const archived = (day) => `${SESSIONS}/archive/${nameOn(day)}`
const checkpoint = (day, folder = "") => `${STATE}/checkpoints/${folder}${nameOn(day)}`
const CHECKPOINT_CAP = "checkpoint:\n  retention_max_files: 1\n"
const three = { ...closed(1), ...closed(2), ...closed(3) }

scenario("moves the oldest byte for byte, repairs links to them, and can be undone", function* () {
  const repo = new Repo({
    ...policy(1),
    ...three,
    [sessionOn(1)]: Buffer.from(`\xef\xbb\xbf${closedText(1)}[next](${nameOn(3)}) \xff\r\n`, "latin1"),
    [sessionOn(3)]: `${closedText(3)}[first](${nameOn(1)})\n`,
    "notes.md": `[then](${sessionOn(2)})\n`,
  })
  repo.touch(sessionOn(3), 400)
  const before = repo.state()
  const preview = yield* repo.run(archiveRecords({ dryRun: true }))
  expect(repo.state()).toEqual(before)
  const { applied, unrepaired } = yield* repo.run(archiveRecords({ commit: true }))
  expect([applied, unrepaired, repo.status()]).toEqual([preview.applied, [], ""])
  expect(applied.map(({ to }) => to)).toEqual([archived(1), archived(2)])
  const after = repo.files()
  expect([archived(1), archived(2), sessionOn(3)].map((path) => after[path])).toEqual(
    [1, 2, 3].map((day) => before.files[sessionOn(day)]),
  )
  expect(repo.read("notes.md")).toBe(`[then](${archived(2)})\n`)
  expect((yield* repo.run(archiveRecords())).run).toBeNull()
  yield* repo.run(undo())
  expect(repo.state()).toEqual(before)
})

scenario("moves git-ignored records without a trace in git, and their sessions still find them", function* () {
  const repo = new Repo({
    ...policy(1, CHECKPOINT_CAP),
    ...closed(1),
    ...closed(2, `checkpoints:\n  - ${checkpoint(7)}\n`),
  })
  fs.chmodSync(repo.write({ [checkpoint(7)]: "old", [checkpoint(8)]: "new" }).at(checkpoint(7)), 0o600)
  const before = repo.state()
  const { applied } = yield* repo.run(archiveRecords({ commit: true }))
  expect(applied.map(({ path }) => path)).toEqual([checkpoint(7), sessionOn(1)])
  expect([repo.files()[checkpoint(7, "archive/")], repo.exists(checkpoint(7)), repo.status()]).toEqual([
    "600 old",
    false,
    "",
  ])
  expect(repo.git("show", "--name-only", "HEAD") + repo.git("ls-files")).not.toContain(STATE)
  expect((yield* verdictOf(repo, "session-reference-integrity")).found).toEqual([])
  yield* repo.run(undo())
  expect(repo.state()).toEqual(before)
})

scenario("keeps a record hidden where its ignore pattern does not reach the archive", function* () {
  const repo = new Repo({ ...policy(1), ".gitignore": `${SESSIONS}/*.md\n` })
  const [head, odd] = [repo.head(), `${SESSIONS}/20200401T000000Z [a] *.md`]
  for (const more of [{ [odd]: "odd", ...closed(1) }, closed(2)]) {
    const { commit, applied } = yield* repo.write(more).run(archiveRecords({ commit: true }))
    expect([applied.length, commit, repo.head(), repo.status()]).toEqual([1, null, head, ""])
  }
})

scenario(
  "orders records with other names by their fields, and edits none in the folder that the manifest names",
  function* () {
    const linking = `${closedText(1)}[a](a.md)\n`
    const repo = new Repo({
      ...policy(2),
      ".ai/manifest.yaml": "schema: ai-repository/v1\nsections:\n  sessions: log\n",
      ".ai/log/a.md": closedText(2),
      ".ai/log/b.md": linking,
      ".ai/log/0-undated.md": "",
    })
    const { applied, commit_command } = yield* repo.run(archiveRecords())
    expect([applied.length, repo.read(".ai/log/archive/b.md"), commit_command]).toEqual([
      1,
      linking,
      "git commit -m 'Archive 1 work record'",
    ])
  },
)

const REFUSED = [
  ["it is off", { [POLICY]: "session:\n  retention_max_files: 1\n" }, "Set session.archive to true"],
  ["the settings turn it off", settings({ records: { archive: false } }), "Set records.archive to true"],
  ["a cap is unreadable", policy("one"), `${POLICY}:2: session.retention_max_files must be a whole number`],
  ["the last destination is taken", { [archived(2)]: closedText(2) }, `${archived(2)} already exists`],
  [
    "an ignored destination is taken",
    { [checkpoint(1)]: "a", [checkpoint(2)]: "b", [checkpoint(1, "archive/")]: "c" },
    "already exists",
  ],
  ["the archive is a symlink", { "far/a.md": "", [`${SESSIONS}/archive`]: { link: "../../../far" } }, "symlink"],
  ["a record has unstaged work", closed(1, "title: edited\n"), "has unstaged work"],
] as const

for (const [when, files, expected] of REFUSED)
  scenario(`refuses before the first move when ${when}`, function* () {
    const repo = new Repo({ ...policy(1, CHECKPOINT_CAP), ...three }).write(files)
    expect(yield* repo.refusal(archiveRecords())).toContain(expected)
  })
