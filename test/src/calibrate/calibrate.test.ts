import * as fs from "node:fs"
import { join } from "node:path"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import fc from "fast-check"
import { ruleGlob } from "../../../base/glob.js"
import { Prompt } from "../../../services/prompt/prompt.js"
import { withField } from "../../../src/calibrate/adoption.js"
import { clustersOf } from "../../../src/calibrate/clusters.js"
import { calibrate } from "../../../src/calibrate/index.js"
import { isLast } from "../../../src/calibrate/rounds.js"
import { undo } from "../../../src/hygiene/runs.js"
import { calibrationReport } from "../../../src/reporters/calibration.js"
import { servedWhen, standIn } from "../../support/model.js"
import { Repo, rules } from "../../support/repo.js"
import { states, tiers } from "../../support/report.js"
import { scenario } from "../../support/scenario.js"

const RULES = ".dochygiene-rules.json"
const RUNS = "runs/run-[0-9]*/"
const series = (...patterns) =>
  Object.fromEntries(
    patterns.flatMap((pattern) =>
      [1, 2, 3, 4].map((n) => pattern.replace("#", n)).map((path) => [path, `# ${path}\n`]),
    ),
  )
const globsOf = ({ proposals }) => proposals.map(({ rule }) => rule.glob)

scenario("with no model it offers working series, and not chapters, migrations or posts", function* () {
  const lasting = series(
    "docs/0#-topic.md",
    "db/migrations/00#.json",
    "blog/2020-01-0#.md",
    "docs/adr/000#-x.md",
    "runs/task-#.js",
  )
  const repo = new Repo({
    ...series("runs/run-#/out.log", "journal/2020-01-0#.md"),
    ...lasting,
    "runs/latest/out.log": "",
  })
  const result = yield* repo.run(calibrate())
  expect([globsOf(result), result.saved, repo.status()]).toEqual([
    ["journal/20[0-9][0-9]-[01][0-9]-[0-3][0-9]*.md", RUNS],
    [],
    "",
  ])
  expect(result.proposals[1]).toMatchObject({ matches: { total: 4 }, near_misses: ["runs/latest"], tier: "confirm" })
  expect(calibrationReport(result, { colour: false, verbose: false })).toMatch(
    /run-\[0-9\].*matches +4: .*near misses +runs\/latest.*tier.*why/s,
  )
})

scenario("it saves what is confirmed, and keeps every other byte", function* () {
  const head = '\uFEFF{"schema_version":1,\r\n\t"rules": [{"glob":"x/*",  "confirmed_by":"me"}'
  const repo = new Repo({ ...series("runs/run-#/out.log", "logs/#.log"), [RULES]: `${head}]}` })
  const { saved } = yield* repo.run(calibrate({ confirm: [RUNS, "**"] }))
  expect([saved.map(({ glob, confirmed_by }) => [glob, confirmed_by]), repo.read(RULES).startsWith(head)]).toEqual([
    [[RUNS, "Test"]],
    true,
  ])
  expect(globsOf(yield* repo.run(calibrate()))).toEqual(["logs/[0-9]*.log"])
})

scenario("a copied shipped rule still asks, and still spares what it did", function* () {
  const paths = ["FIX_SUMMARY.md", "templates/PR_SUMMARY.md", "runbooks/DB_SUMMARY.md"]
  const repo = new Repo(Object.fromEntries(paths.map((path) => [path, `- [x] ${path}\n`])), 400)
  const before = tiers(yield* repo.check())
  const { proposals } = yield* repo.run(calibrate({ confirm: ["**/*[-_]SUMMARY.md"] }))
  expect(proposals).toMatchObject([{ spare: ["**/templates/", "**/*[Rr]unbook*"], rule: { always_confirm: true } }])
  const after = yield* repo.check()
  expect([tiers(after), after.entries[0].lifecycle.rule_ref]).toEqual([before, "project:**/*[-_]SUMMARY.md"])
})

scenario("a global rule takes a second yes", function* () {
  const repo = new Repo(series("runs/run-#/out.log"))
  const file = join(process.env.HOME, ".config/dochygiene/rulebook.json")
  const saying = (answer) =>
    Effect.provideService(calibrate({ global: true }), Prompt, {
      interactive: true,
      checklist: () => Effect.succeed([RUNS]),
      choose: () => Effect.succeed(answer),
    })
  expect([yield* repo.refusal(saying("no")), fs.existsSync(file)]).toEqual(["Cancelled. Nothing was saved.", false])
  yield* repo.run(saying("yes"))
  const { rules: saved } = JSON.parse(fs.readFileSync(file, "utf8"))
  fs.rmSync(file)
  expect([saved.map(({ glob }) => glob), repo.status()]).toEqual([[RUNS], ""])
})

scenario("the cheap tier nominates, and the strong one confirms, amends, rejects or consults", function* () {
  const repo = new Repo(series("a/x#.md", "b/x#.md", "c/x#.md", "d/x#.md", "e/x#.md", "f/x#.md"))
  const globs = { "e/*.md": "e/x1.md", "f/*.md": "**/*.md" }
  const rulings = {
    "a/*.md": { verdict: "confirm" },
    "b/*.md": { verdict: "amend", rule: { glob: "b/x*.md", lifetime: "keep" } },
    "c/*.md": { verdict: "reject" },
    "d/*.md": { verdict: "consult" },
  }
  const model = standIn({
    nominate: ({ items }) => ({
      answers: items.map(({ shape }) => ({ shape, rule: { glob: globs[shape] ?? shape, lifetime: "temporary" } })),
    }),
    "judge-rules": ({ items }) => ({ answers: items.map(({ shape }) => ({ shape, why: "What?", ...rulings[shape] })) }),
  })
  const { proposals, rounds, saved } = yield* repo.run(model.on(calibrate()))
  expect(proposals.map(({ rule, tier, question }) => [rule.glob, tier, question])).toEqual([
    ["a/*.md", "confirm", undefined],
    ["b/x*.md", "none", undefined],
    ["d/*.md", "confirm", "What?"],
  ])
  expect([model.requests.map(({ tier }) => tier), rounds.map(({ pool }) => pool), saved]).toEqual([
    ["cheap", "strong"],
    [24, 12],
    [],
  ])
  expect(model.requests[1].input.items[0]).toMatchObject({
    idle_days: { median: 30 },
    matches: { total: 4 },
    excerpts: { length: 3 },
  })
})

scenario("the judge reads some of what a glob matches and of its near misses, and nothing ignored", function* () {
  const repo = new Repo({
    ...rules({ glob: "a/private.md" }),
    ...series("a/x#.md"),
    "a/guide.md": "\uFEFF# How to\r\n",
    "a/private.md": "# Private\n",
  })
  const model = standIn({
    nominate: ({ items }) => ({
      answers: [{ shape: items[0].shape, rule: { glob: "a/x*.md", lifetime: "temporary" } }],
    }),
    "judge-rules": () => ({ answers: [] }),
  })
  yield* repo.run(model.on(calibrate()))
  const [{ excerpts, near_miss_excerpts }] = model.requests[1].input.items
  expect([excerpts[0], near_miss_excerpts]).toEqual([
    { path: "a/x1.md", text: "# a/x1.md\n" },
    [{ path: "a/guide.md", text: "# How to\n" }],
  ])
})

scenario("a failing model leaves the evident proposals", function* () {
  const model = standIn({ nominate: () => new Error("down") })
  expect(globsOf(yield* new Repo(series("runs/run-#/out.log")).run(model.on(calibrate())))).toEqual([RUNS])
})

scenario("an adoption is a draft until it is named, and undo reverses it", function* () {
  const repo = new Repo({
    ...rules(servedWhen("work/*.md")),
    "README.md": "[a](work/a.md)\n",
    "work/a.md": "- [x] done\n",
    "work/b.md": "- [ ] open\n",
  })
  const before = repo.state()
  const { adoptions } = yield* repo.run(calibrate())
  expect([adoptions.map(({ id }) => id), repo.state()]).toEqual([
    ["archive-bucket:work/*.md", "status-frontmatter:work/*.md"],
    before,
  ])
  yield* repo.run(calibrate({ adopt: [adoptions[0].id] }))
  expect([repo.read("README.md"), JSON.parse(repo.read(RULES)).rules.length]).toEqual(["[a](work/archive/a.md)\n", 2])
  yield* repo.run(undo())
  expect(repo.state()).toEqual(before)
  yield* repo.run(calibrate({ adopt: [adoptions[1].id] }))
  expect(states(yield* repo.check())).toEqual({ "work/a.md": "served", "work/b.md": "open" })
})

it.each([
  ["# A\n\n---\nx\n---\n", "---\nstatus: done\n---\n\n# A\n\n---\nx\n---\n"],
  ["\uFEFF---\r\nStatus: open\r\nx: 1\r\n---\r\n", "\uFEFF---\r\nstatus: done\r\nx: 1\r\n---\r\n"],
  ["---\nx: 1\n---\nstatus: no\n", "---\nx: 1\nstatus: done\n---\nstatus: no\n"],
])("sets a field in %j", (text, expected) => expect(withField(text, "status", "done")).toBe(expected))

it("stops under two rules, under a tenth of the pool, or after three rounds", () => {
  const round = { pool: 100, left: 90, rules: 2 }
  expect([
    isLast(round, 2),
    isLast({ ...round, rules: 1 }, 1),
    isLast({ ...round, left: 91 }, 1),
    isLast(round, 3),
  ]).toEqual([false, true, true, true])
})

it("a cluster's shape matches each of its members", () => {
  const name = fc
    .tuple(
      fc.constantFrom("", "run-", "a[b]_", "é*"),
      fc.constantFrom("1", "02 x", "2020-01-02", "20200103", "x", "y", "z"),
    )
    .map((parts) => parts.join(""))
  const path = fc.array(name, { minLength: 1, maxLength: 2 }).map((names) => `${names.join("/")}.md`)
  fc.assert(
    fc.property(fc.uniqueArray(path, { minLength: 30, maxLength: 60 }), (paths) => {
      for (const { shape, members } of clustersOf(paths))
        expect(members.filter((member) => !ruleGlob(shape).matches(member))).toEqual([])
    }),
    { seed: 1, numRuns: 50 },
  )
})
