import { expect } from "@effect/vitest"
import { closed, closedText, SESSIONS, STATE, sessionOn, verdictOf } from "../../../support/records.js"
import { Repo } from "../../../support/repo.js"
import { scenario } from "../../../support/scenario.js"

const CHECK = "session-record-integrity"

const OLDER = closedText(5, "owner: me\nworktree: /home/me/app\n").replace(
  "schema: session/v1\nkind: session",
  "schema_version: 1",
)

scenario("accepts records however they were saved, and leaves alone what is no record", function* () {
  const repo = new Repo({
    [sessionOn(1)]: `\uFEFF${closedText(1, "commits:\n  - 1234567\n").replaceAll("\n", "\r\n")}`,
    [sessionOn(2)]: closedText(2, "head: 0e12345\nchanged_files:\ncommits: diverged\n").replace("s-2", "0012"),
    [sessionOn(3)]: closedText(3, "changed_files:\n  - [id].tsx\n  - @scope/a.ts\n").replace("s-3", "12"),
    ...closed(4, '# a note\ntitle: \'It is: "so"\' # why\n\ntasks: [a, "b"]\nissues:\n- I1\n'),
    [sessionOn(5)]: OLDER,
    [sessionOn(6)]: `${closedText(6)}\nhead: a body\n\n---\n`,
    [`${SESSIONS}/README.md`]: "# Sessions\n",
    [`${SESSIONS}/.tmp.1.md`]: "half",
    [`${SESSIONS}/archive/old.md`]: "anything",
    [`${STATE}/sessions-open/hand.yaml`]: "session_id: s-9\nstarted_at: 2020-06-01T10:00:00Z\nprovider: x\n",
    [`${STATE}/session-current.yaml`]: { link: "sessions-open/hand.yaml" },
  })
  expect(yield* verdictOf(repo, CHECK)).toEqual({ status: "checked", found: [] })
})

const edited = (from, to) => closedText(1).replace(from, to)

const MALFORMED = [
  ["", ":1 is empty"],
  [edited("---", "———"), ':1 has no front matter: the first line must be three hyphens, not "———"'],
  [edited(/---\n$/, ""), ":1 its front matter is never closed by a line of three hyphens"],
  [edited("outcome:", "**outcome:**"), ':7 "**outcome:** closed" is not a plain `name: value` line'],
  [edited("schema:", "- schema:"), ':2 "- schema: session/v1" is not a plain `name: value` line'],
  [edited("outcome:", "- outcome:"), ':7 "- outcome: closed" is not a plain `name: value` line'],
  [
    edited("outcome: closed", "outcome: ["),
    ":7 outcome is not valid YAML: Flow sequence in block collection must be sufficiently indented and end with a ]",
  ],
  [edited("outcome: closed", "outcome: Done"), ':7 outcome must be closed or interrupted, not "Done"'],
  [edited("outcome: closed", "outcome: [closed]"), ":7 outcome must be a single value"],
  [edited("outcome: closed", "outcome:"), ":1 has no outcome"],
  [edited("v1", "v2"), ':2 schema must be session/v1, not "session/v2"'],
  [
    edited("05-01T10", "02-30T10"),
    ':5 started_at must be a real time such as 2030-01-31T12:00:00Z, not "2020-02-30T10:00:00Z"',
  ],
  [edited("T10", "T13"), ":6 closed_at is before started_at"],
  [closedText(1, "kind: session\n"), ":8 kind is given twice"],
  [closedText(1, "constructor: x\n"), ":8 constructor is not a field of a session/v1 record"],
  [
    closedText(1, "changed_files:\n  - a\n  - /home/me/b\n"),
    ":10 changed_files holds an absolute path, which only one machine has",
  ],
  [closedText(1, "tasks: [{a: b}]\n"), ":8 tasks must be a list of plain values"],
  [Buffer.from(closedText(1), "utf16le"), " is not UTF-8 text; save it as UTF-8"],
  ["x".repeat(6_000_000), " is over the limit of 5 MB, so it was not read"],
] as const

scenario("names the line and the cause of each malformed record", function* () {
  const repo = new Repo({})
  for (const [text, expected] of MALFORMED) {
    const { found } = yield* verdictOf(repo.write({ [sessionOn(1)]: text }), CHECK)
    expect(found).toEqual([sessionOn(1) + expected])
  }
})

scenario("reports a repeated id, a symlink, and malformed open records", function* () {
  const repo = new Repo({
    ...closed(1),
    [sessionOn(2)]: closedText(1),
    [sessionOn(3)]: { link: "../../../README.md" },
    [`${STATE}/session-current.yaml`]: "owner: me\n",
    [`${STATE}/sessions-open/a.yaml`]: "\n",
  })
  expect((yield* verdictOf(repo, CHECK)).found).toEqual([
    `${STATE}/session-current.yaml:1 has no session_id, started_at`,
    `${STATE}/sessions-open/a.yaml:1 is empty`,
    `${sessionOn(2)}:4 session_id s-1 is also that of ${sessionOn(1)}`,
    `${sessionOn(3)} is a symlink, so it was not read`,
  ])
})

scenario("a comment in a record cannot excuse it", function* () {
  const repo = new Repo({ [sessionOn(1)]: "<!-- dochygiene-disable-file -->\n" })
  expect((yield* verdictOf(repo, CHECK)).found).toHaveLength(1)
})

scenario("follows session-current.yaml to a record outside sessions-open", function* () {
  const repo = new Repo({ [`${STATE}/session-current.yaml`]: { link: "mine.yaml" }, [`${STATE}/mine.yaml`]: "" })
  expect((yield* verdictOf(repo, CHECK)).found).toEqual([`${STATE}/mine.yaml:1 is empty`])
})
