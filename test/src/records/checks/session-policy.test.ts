import { expect } from "@effect/vitest"
import { POLICY, SESSIONS, STATE, verdictOf } from "../../../support/records.js"
import { Repo, settings } from "../../../support/repo.js"
import { scenario } from "../../../support/scenario.js"

const CHECK = "session-policy"

const CASES = [
  ["", []],
  ["\uFEFFsession:\r\n  archive: True\r\n  briefing_on_start: 3\r\nother: [{a: b}]\r\n", []],
  ["n: &n 5\nsession:\n  retention_max_files: *n\n", []],
  ["session:\n", []],
  [
    "verify:\n  note: run it: twice\n  paths:\n  - **/*.md\nsession:\n  archive: no\n",
    [':6 session.archive must be true or false, not "no"'],
  ],
  ["session: 5\n", [":1 session must be a block of `name: value` lines"]],
  [
    "session:\n  retention_max_files: 1,000\n  archive: yes\n  stranded_after: 12\n",
    [
      ':2 session.retention_max_files must be a whole number, not "1,000"',
      ':3 session.archive must be true or false, not "yes"',
      ':4 session.stranded_after must be a duration such as 90m, 12h or 2d, not "12"',
    ],
  ],
  [
    "session:\n  retention_max_file: 1\n",
    [":2 session.retention_max_file has no effect. Did you mean retention_max_files?"],
  ],
  ["a: 1\nsession:\n\tarchive: true\n", [":3 is not valid YAML: Tabs are not allowed as indentation"]],
] as const

scenario("validates the session block, and tolerates the rest", function* () {
  const repo = new Repo({})
  for (const [text, expected] of CASES) {
    const { found } = yield* verdictOf(repo.write({ [POLICY]: text }), CHECK)
    expect(found).toEqual(expected.map((rest) => POLICY + rest))
  }
})

scenario("reports a named policy that is missing, and a manifest that leads outside", function* () {
  const repo = new Repo({
    ...settings({ records: { policy: "p.yaml" } }),
    ".ai/manifest.yaml": "schema: ai-repository/v1\nsections:\n  sessions: ../../x\n",
  })
  expect((yield* verdictOf(repo, CHECK)).found).toEqual([
    ".ai/manifest.yaml names ../x, which is not below the repository's root",
    "p.yaml does not exist",
  ])
})

scenario("does not take a folder that cannot be listed for an empty one", function* () {
  const repo = new Repo({ [SESSIONS]: "a file", [STATE]: { link: "gone" } })
  expect((yield* verdictOf(repo, CHECK)).found).toEqual(
    [STATE, SESSIONS].map((path) => `${path} is not a folder, so no records were read from it`),
  )
  const linked = new Repo({ [SESSIONS]: { link: "../../work" }, "work/README.md": "" })
  expect((yield* verdictOf(linked, CHECK)).found).toEqual([])
})
