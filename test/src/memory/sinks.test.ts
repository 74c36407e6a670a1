import { expect } from "@effect/vitest"
import { rm } from "../../../src/hygiene/rm-mv.js"
import { Repo, settings } from "../../support/repo.js"
import { scenario } from "../../support/scenario.js"
import { audit, CODE, declaring, entries, entry, LEARNINGS } from "./support.js"

const SINK =
  declaring("Where: <path>", "Status: RAW | PROMOTE_CANDIDATE") +
  "### 2020-04-01 — waiting\nWhere: `src/old.ts:1`\nStatus: PROMOTE_CANDIDATE\n\n### A section\nProse.\n\n" +
  "### 2020-05-30 — fine\nWhere: `src/a.ts:3`\nStatus: RAW\n```\n### 2020-01-01 — quoted\n```\n"

const VARIANTS = {
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "a byte-order mark": (text) => `\uFEFF${text}`,
  "bold fields": (text) => text.replace(/^(\w+):/gm, "**$1**:"),
  "bold fields in bullets": (text) => text.replace(/^(\w+):/gm, "* **$1:**"),
  "lower case": (text) => text.replace(/^Status: .*/gm, (line) => line.toLowerCase()),
  "a marked-up state": (text) => text.replace(/^Status: (\w+)$/gm, "Status:\u00a0🟡 `$1` "),
  "other dashes": (text) => text.replaceAll("—", "--").replace(/(?<=\d)-(?=\d)/g, "–"),
  "entries one level up": (text) => text.replace(/^### 2020/gm, "## 2020"),
  "tilde fences": (text) => text.replaceAll("```", "~~~"),
  "Latin-1": (text) => Buffer.from(`${text.replaceAll("—", "-")}café\n`, "latin1"),
}

scenario("reads a sink the same however it was saved or typed", function* () {
  const repo = new Repo({ ...CODE, [LEARNINGS]: SINK })
  const gist = ({ findings, sinks }) => [sinks[0].entries, ...findings.map((each) => `${each.line} ${each.message}`)]
  const clean = gist(yield* audit(repo, { classes: [1, 4, 5] }))
  expect(clean).toEqual([
    2,
    "13 src/old.ts:1 does not exist",
    "13 is PROMOTE_CANDIDATE, is 61 days old, and was never promoted",
  ])
  for (const [name, vary] of Object.entries(VARIANTS))
    expect(gist(yield* audit(repo.write({ [LEARNINGS]: vary(SINK) }), { classes: [1, 4, 5] })), name).toEqual(clean)
})

const rows = function* (texts) {
  const files = Object.fromEntries(Object.entries(texts).filter(([, text]) => text !== undefined))
  const report = yield* audit({ ...files, ...settings({ sinks: Object.keys(texts) }) })
  const row = ({ path, status, entries: count, detail }) => [
    path,
    status === "checked" ? count : `${status}: ${detail}`,
  ]
  return { ...report, rows: Object.fromEntries(report.sinks.map(row)) }
}

scenario("finds the entries of other layouts", function* () {
  const report = yield* rows({
    "ai/dynamic/changelog.md": "# Log\n## 2020-05-01\n- a\n## 2020-05-02\n- b\n## See also\n",
    [LEARNINGS]: `## Entry format\n### YYYY-MM-DD — <title>\nStatus: RAW\n${entries({ a: "", b: "" })}`,
    "parts.md": "# Lessons\n## Format dates in UTC\n### Problem\n### Fix\n## Pin tools\n### Problem\n### Fix\n",
    "months.md": `## 2020-04\n${entry("a")}## 2020-05\n${entries({ b: "", c: "" })}`,
    "bullets.md": "# Lessons\n\n- One\n  - more\n- Two\n",
    "one-part.md": "# Findings\nSource: runs\n## F1\na\n## F2\nb\n## F3\nc\n### Added 2020-05-01\nd\n",
    "empty.md": "",
  })
  expect(Object.values(report.rows)).toEqual([2, 2, 2, 3, 2, 3, 0])
  expect(report.warnings).toEqual([])
})

scenario("a sink that cannot be read is blocked, never empty", function* () {
  const report = yield* rows({
    [LEARNINGS]: "# Learnings\n\n**2020-05-01 — no heading**\nStatus: RAW\n",
    "utf16.md": Buffer.from(entry("a"), "utf16le"),
    "fence.md": `${entry("a", "```")}${entry("b")}`,
    "conflict.md": `<<<<<<< HEAD\n${entry("a")}=======\n>>>>>>> other\n`,
    "outside.md": { link: "../elsewhere.md" },
    "prose.md": "Only prose.\n",
    "missing.md": undefined,
  })
  expect(report.rows).toEqual({
    [LEARNINGS]: "blocked: has text at line 3 that is in no entry; give it a dated heading",
    "utf16.md": expect.stringMatching(/^blocked: is not UTF-8/),
    "fence.md": expect.stringMatching(/^blocked: has a code fence at line 2 that never closes/),
    "conflict.md": "blocked: has an unresolved merge conflict at line 1",
    "outside.md": "blocked: lies outside this repository",
    "prose.md": expect.stringMatching(/^blocked: has text at line 1/),
    "missing.md": "blocked: is named in the settings, and does not exist",
  })
  expect(report.coverage.slice(0, 7).map(({ status }) => status)).toEqual(Array(7).fill("blocked"))
})

scenario("says that a git-ignored sink was not read, and takes no other file for a sink", function* () {
  const report = yield* audit({
    ".gitignore": "learnings.md",
    [LEARNINGS]: entry("a"),
    "ai/dynamic/README.md": entry("b"),
  })
  expect([report.findings, report.sinks]).toMatchObject([[], [{ path: LEARNINGS, status: "n/a" }]])
})

scenario("a sink may be a glob or a folder, whose files are frozen and may each be one entry", function* () {
  const repo = new Repo({
    ...settings({ sinks: ["lessons/*.md", "notes", "odd[1].md", "*/MEMORY.md", "lessons/oars.md", "none/*.md"] }),
    "lessons/README.md": "# What is here\n",
    "lessons/oars.md": entries({ a: "", b: "" }),
    "lessons/deep/er.md": entry("c"),
    "notes/2020-05-01-keel.md": "---\nsource: user\n---\n# Keel\n\n## Problem\n\nSee `src/gone.ts:1`.\n\n## Fix\n",
    "odd[1].md": entry("d"),
    "bot/MEMORY.md": entry("e"),
  })
  const { sinks, findings } = yield* audit(repo, { classes: [1] })
  expect(sinks.map(({ path, status, entries: count }) => [path, status === "checked" ? count : status])).toEqual([
    ["lessons/oars.md", 2],
    ["notes/2020-05-01-keel.md", 1],
    ["odd[1].md", 1],
    ["bot/MEMORY.md", 1],
    ["none/*.md", "blocked"],
  ])
  expect(findings).toMatchObject([{ path: "notes/2020-05-01-keel.md", line: 4, heading: "Keel" }])
  for (const path of ["bot/MEMORY.md", "notes/2020-05-01-keel.md", "odd[1].md"])
    expect(yield* repo.refusal(rm([path]))).toContain("frozen")
})
