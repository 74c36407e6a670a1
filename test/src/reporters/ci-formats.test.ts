import { readFileSync } from "node:fs"
import { expect, it } from "vitest"
import { foundIn } from "../../../src/reporters/found.js"
import { githubAnnotations, jobSummary } from "../../../src/reporters/github.js"
import { sarifReport } from "../../../src/reporters/sarif.js"
import { textReport } from "../../../src/reporters/text.js"
import { CHECKS } from "../../../steps/scan/checks/registry.js"
import { expiring, Repo, rules } from "../../support/repo.js"
import { scenario } from "../../support/scenario.js"

const VIEW = { colour: false, verbose: false }
const ODD = "é, a:b\n::error::100%|`<i>@x.md"

const resultsOf = (report) => JSON.parse(sarifReport(foundIn(report), CHECKS, "1.0.0")).runs[0].results

scenario("SARIF has a result for each problem, at an encoded place", function* () {
  const repo = new Repo({
    ...rules(expiring("runs/*/")),
    "runs/a/x": "",
    "README.md": "",
    "a #1.md": "\n[x](a{0}%.md)\n[y](#a{b)\n",
  })
  const results = resultsOf(yield* repo.check())
  expect(
    results.map(({ ruleId, level, locations: [{ physicalLocation: at }] }) => [
      ruleId,
      level,
      at.artifactLocation.uri,
      at.region,
    ]),
  ).toEqual([
    ["broken-anchor", "error", "a%20%231.md", { startLine: 3 }],
    ["lifecycle", "warning", "runs/a/", { startLine: 1 }],
  ])
  expect(results[0].message.text).toMatch(/^#a\{\{b: /)
})

scenario("a duplicate names its original once", function* () {
  const report = yield* new Repo({ "README.md": "# Same\n", "b.md": "# Same\n" }).check()
  expect(resultsOf(report).map(({ message }) => message.text)).toEqual(["the same text as README.md"])
  expect(textReport(report, { colour: false, verbose: true }, 0)).toMatch(/^ +b\.md +the same text as README\.md$/m)
})

scenario("fingerprints differ for copies of a fault, and hold when lines move", function* () {
  const repo = new Repo({ "a.md": "[x](x.md)\n[x](x.md)\n" })
  const prints = (report) => resultsOf(report).map(({ partialFingerprints }) => partialFingerprints["dochygiene/v1"])
  const before = prints(yield* repo.check())
  expect(new Set(before).size).toBe(2)
  const after = prints(yield* repo.commit({ "a.md": "[y](y.md)\n\nNow [x](x.md)\n\n[x](x.md)\n" }).check())
  expect(after.slice(1)).toEqual(before)
  const forGitHub = resultsOf(yield* repo.check()).map((each) => each.partialFingerprints.primaryLocationLineHash)
  expect(forGitHub).toEqual(after)
})

const many = (severity, count) =>
  Array.from({ length: count }, (_, n) => ({ check: "orphan", severity, path: `${severity}${n}.md`, message: "m" }))
const foundWith = (...findings) => ({ command: "check", findings: findings.flat(), coverage: [] })

it("SARIF over GitHub's limit loses its mildest results, and says so", () => {
  const found = foundWith(many("info", 3), many("error", 24_999))
  const [{ results, invocations }] = JSON.parse(sarifReport(found, CHECKS, "1.0.0")).runs
  expect([results.length, results.filter(({ level }) => level === "note").length]).toEqual([25_000, 1])
  expect(invocations[0].toolExecutionNotifications[0].message.text).toContain("leaves out 2 findings")
})

it("annotations put the most severe first, and the summary counts those that GitHub drops", () => {
  const found = foundWith(many("warning", 13), many("error", 11))
  expect(githubAnnotations(found, VIEW).match(/^::\w+/gm)).toEqual([
    ...Array(11).fill("::error"),
    ...Array(13).fill("::warning"),
  ])
  expect(jobSummary(found, VIEW)).toContain("The step's log has 4 more findings.")
  expect(jobSummary(foundWith(many("warning", 10), many("error", 10)), VIEW)).not.toContain("more")
})

scenario("a file's name stays text in an annotation and in the summary", function* () {
  const report = yield* new Repo({ [ODD]: "[x](gone.md)\n" }).check()
  expect(githubAnnotations(foundIn(report), VIEW).split("\n")).toEqual([
    "::error file=é%2C a%3Ab%0A%3A%3Aerror%3A%3A100%25|`<i>@x.md,line=1,title=broken-link::é, a:b\\u000a::error::100%25|`<i>@x.md:1: gone.md: no such file",
    "1 error and 0 warnings in 1 document.",
  ])
  const row = jobSummary(foundIn(report), VIEW).trim().split("\n").at(-1)
  expect(row).toMatch(/^\| error \| broken-link( \| <code>[^|`<>@]*<\/code>){2} \|$/)
})

scenario("the summary of a great many long findings stays under GitHub's limit", function* () {
  const report = yield* new Repo({ "a.md": `[x](${"_".repeat(200)}/${"_".repeat(200)}.md)\n\n`.repeat(1000) }).check()
  const summary = jobSummary(foundIn(report), VIEW)
  expect(Buffer.byteLength(summary)).toBeLessThan(1024 * 1024)
  expect(summary).toContain("… and 900 more.")
})

it("the command adds to the job's summary, and exits 1", () => {
  const repo = new Repo({ "a.md": "[x](gone.md)\n" }).write({ "../summary": "Earlier.\n" })
  const { status } = repo.cli(["check", "--format", "github"], { GITHUB_STEP_SUMMARY: repo.at("../summary") })
  expect([status, readFileSync(repo.at("../summary"), "utf8")]).toEqual([
    1,
    expect.stringMatching(/^Earlier.\n\n## dochygiene\n.*gone.md/s),
  ])
})
