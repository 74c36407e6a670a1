import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { Model, ModelFailed } from "../../../services/model/model.js"
import { memory } from "../../../src/memory/memory.js"
import { asTsv } from "../../../src/reporters/tsv.js"
import { Repo } from "../../support/repo.js"
import { scenario } from "../../support/scenario.js"
import { audit, DRIFT, entries, LEARNINGS } from "./support.js"

const FILES = {
  [LEARNINGS]: entries({
    "Retry the upload": "Status: RAW\nAlways call `retry()` in `src/old.ts`.",
    "retry the upload": "Status: RAW\nNever call `retry()` in `src/old.ts`.",
  }),
}

const sites = ({ findings }) => findings.map((finding) => `${finding.class}:${finding.line}`).sort()

scenario("focuses on one entry, even the later of a pair", function* () {
  const repo = new Repo(FILES)
  expect(sites(yield* audit(repo, { entry: `${LEARNINGS}:5` }))).toEqual(["KN-21:5", "KN-22:5"])
  const only = yield* audit(repo, { only: "learnings.md:2" })
  expect(sites(only)).toEqual(["KN-20:1", "KN-21:1", "KN-22:1", "KN-25:1", "KN-26:1"])
  expect(only.coverage).toHaveLength(9)
})

scenario("refuses what it cannot do, and names the cause", function* () {
  const repo = new Repo(FILES)
  for (const [options, why] of [
    [{ only: `${LEARNINGS}:1`, classes: [8] }, "No check is left to run"],
    [{ only: `${LEARNINGS}:99` }, "Its entries start at 1, 5."],
    [{ entry: "other.md:1" }, "other.md is not a memory file"],
    [{ only: LEARNINGS }, "FILE:LINE"],
    [{ only: "a:1", entry: "a:1" }, "not both"],
    [{ classes: [10] }, 'not "10"'],
    [{ stuckDays: Number.NaN }, "whole number"],
    [{ memoryDir: "nowhere" }, "there is none"],
  ])
    expect(yield* repo.refusal(memory(options))).toContain(why)
})

scenario("a second reader sees both quotes, and changes only verdicts", function* () {
  const repo = new Repo(FILES)
  const asked = []
  const reading = (answer) =>
    audit(repo, { classes: [2, 3] }).pipe(
      Effect.provideService(Model, {
        ask: (_task, inputs) => Effect.succeed(inputs.map((input) => asked.push(input) && answer)),
      }),
    )
  const verdicts = ["confirmed", "refuted", "confirmed"].map((verdict, at) => ({ id: at + 1, verdict, reason: "why" }))
  expect((yield* reading(Either.right({ verdicts }))).findings).toMatchObject([
    { class: "KN-22", verdict: "confirmed", reason: "why" },
    { class: "KN-21", verdict: "refuted" },
  ])
  expect(asked[0].findings.map(({ quotes }) => quotes.map(({ line }) => line))).toEqual([
    [3, 7],
    [1, 5],
  ])

  const failed = yield* reading(Either.left(new ModelFailed({ why: "no answer" })))
  expect(failed.findings.map(({ verdict }) => verdict)).toEqual(["judge", "candidate"])
  expect(failed.warnings).toEqual(["The second reader gave no verdict on 2 findings: no answer"])
})

it("groups by cause, prints the coverage, exits by verdict and writes nothing", () => {
  const repo = new Repo(FILES)
  const before = repo.fingerprint()
  const text = repo.cli(["memory"])
  expect(text.stdout).toContain("2 with one cause: src/old.ts does not exist")
  expect(text.stdout.match(/^ {2}\d {2}KN-\d\d/gm)).toHaveLength(9)
  const tsv = repo.cli(["memory", "--classes", "2", "--format", "tsv", "--today", "2020-06-02"])
  expect(
    tsv.stdout
      .trim()
      .split("\n")
      .map((row) => row.split("\t").length),
  ).toEqual([8, 8])
  expect(tsv.stderr).toContain("KN-36")
  expect([repo.fingerprint(), repo.exists(".cc-os"), repo.exists(".git/dochygiene")]).toEqual([before, false, false])
  const counting = repo.cli(["memory", "--classes", "9"])
  const blocked = repo.write({ [DRIFT]: "\0" }).cli(["memory"])
  expect([text, tsv, counting, blocked].map(({ status }) => status)).toEqual([1, 1, 0, 2])
})

it("keeps users' text as text in a spreadsheet", () => {
  const cells = ["=1+1", " @SUM(A1)", "-2", '"open', "007", "2020-05", "a\tb\nc", "2020-05-30 — plain", 3]
  expect(asTsv([cells]).split("\t")).toEqual([
    "'=1+1",
    "' @SUM(A1)",
    "'-2",
    "'\"open",
    "'007",
    "'2020-05",
    "a b c",
    "2020-05-30 — plain",
    "3",
  ])
})
