import { Effect } from "effect"
import { expect, it } from "vitest"
import { runCheck } from "../../../src/hygiene/run-check.js"
import { textReport } from "../../../src/reporters/text.js"
import { expiring, page, Repo, rules } from "../../support/repo.js"

const many = (count, file) => Object.fromEntries(Array.from({ length: count }, (_, n) => file(n)))
const screenOf = (repo, ...flags) =>
  repo
    .cli(["check", ...flags])
    .stdout.replace(/[\d.]+ s\./, "0 s.")
    .replace(/\b[0-9a-f]{7}\b/g, "COMMIT")
    .trimEnd()

it("says what is wrong, what would go and why, and what to do next", () => {
  const repo = new Repo({
    ...rules(expiring("logs/*.md")),
    "README.md": "# Boat\n\n[set-up](setup.md)\n",
    "setup.md": page("Set-up"),
    "logs/monday.md": page("A calm crossing"),
  }).commit({ "setup.md": null, "guide/setup.md": page("Set-up") }, 10)
  expect(screenOf(repo)).toMatchInlineSnapshot(`
    "Wrong (1 error in 1 document)
      README.md:3  setup.md  moved to guide/setup.md
      dochygiene fix mends 1

    Finished (1 of 3 documents, about 160 tokens)
      logs/ (1)
        monday.md  A calm crossing  14 lines  goes without asking; untouched for 30 days, past its rule's 3 days

    3 documents in 0 s.
    Next: dochygiene clean, which deletes 1. dochygiene undo brings it back"
  `)
})

it("fits 40 lines however much there is, and lists all with --verbose", () => {
  const repo = new Repo({
    ...rules(expiring("*/log-*.md")),
    ...many(60, (n) => [`f${n % 12}/log-${n}.md`, page(`Log ${n}`)]),
    ...many(30, (n) => [`theirs/page-${n}.md`, `[a](gone-${n}.md)\n`]),
    "AGENTS.md": "[a](gone.md)\n",
  })
  const screen = screenOf(repo)
  expect(screen.split("\n").length).toBeLessThanOrEqual(40)
  for (const said of ["AGENTS.md:1", "dochygiene ignore theirs/", "60 of 91 documents", "6 other folders"])
    expect(screen).toContain(said)
  expect(screenOf(repo, "--verbose").match(/Log \d+/g)).toHaveLength(60)
})

it("keeps within a small terminal, and cuts no place", async () => {
  const deep = "handbook/for-the-crew/of-a-rather-long-boat/rigging-and-sails.md"
  const repo = new Repo({
    ...rules(expiring("*/log-*.md")),
    ...many(30, (n) => [`f${n % 6}/log-${n}.md`, page(`Log ${n}`)]),
    [deep]: Array.from({ length: 20 }, (_, n) => `[a](the-page-that-has-gone-${n}.md)\n`).join(""),
  })
  const report = await Effect.runPromise(repo.run(runCheck()))
  for (const [width, height] of [
    [80, 24],
    [100, 30],
    [130, 60],
  ]) {
    const lines = textReport(report, { colour: false, verbose: false, width, height }, 0).split("\n")
    const rows = lines.reduce((sum, line) => sum + Math.max(1, Math.ceil(line.length / width)), 0)
    expect(rows).toBeLessThan(Math.min(41, height))
    for (const said of [`${deep}:1`, "the-page-that-has-gone-0.md", "no such file", "30 of 31 documents"])
      expect(lines.join("\n")).toContain(said)
  }
})

it("tells many alike warnings as one", () => {
  const repo = new Repo(many(5, (n) => [`${n}.md`, "---\nhint: [a] [b]\n---\n"]))
  expect(repo.cli(["check"]).stderr).toMatch(
    /^warning: 0\.md has invalid front matter .*; so with 4 more \(--verbose\)\n$/,
  )
  expect(repo.cli(["check", "--verbose"]).stderr.match(/warning/g)).toHaveLength(5)
})
