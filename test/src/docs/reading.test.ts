import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { FileFailed, Files } from "../../../services/files/files.js"
import { due, stampLedger } from "../../../src/docs/ledger.js"
import { lint } from "../../../src/docs/lint/lint.js"
import { search } from "../../../src/docs/search.js"
import { page, Repo } from "../../support/repo.js"
import { scenario } from "../../support/scenario.js"
import { setState, state } from "./support.js"

scenario("search sees any script, wiki pages and unsaved work, and puts the archive last", function* () {
  const repo = new Repo({
    "docs/archive/a.md": "## Oak\n\nOak, oak.\n",
    "docs/wiki/b.md": "Preface on cafés.\n\n## Wood\n\nAsh.\nSpruce and oak.\n",
    "docs/zh.md": "## 安装\n\n请先配置数据库连接。\n\n## 其他\n\n数学和根据。\n",
    "docs/ja.md": "## 設定\n\nデータベースをAPIで接続します。\n",
  }).write({ "docs/new.md": "Never scanned: ПАРУС.\n" })
  for (const [words, expected] of [
    ["oak", ["docs/wiki/b.md:3-6 Spruce and oak.", "docs/archive/a.md:1-3 Oak, oak."]],
    ["CAFES", ["docs/wiki/b.md:1-2 Preface on cafés."]],
    ["数据库", ["docs/zh.md:1-4 请先配置数据库连接。"]],
    ["ﾃﾞｰﾀ api", ["docs/ja.md:1-3 データベースをAPIで接続します。"]],
    ["парус", ["docs/new.md:1-1 Never scanned: ПАРУС."]],
    ["teak", []],
  ]) {
    const { results } = yield* repo.run(search(words))
    expect(results.map(({ path, start, end, snippet }) => `${path}:${start}-${end} ${snippet}`)).toEqual(expected)
  }
  expect(yield* repo.refusal(search("?!"))).toContain("no letter or digit")
})

scenario("a score is BM25's, and a term of the query counts once", function* () {
  const repo = new Repo({ "docs/a.md": "oak oak ash\n", "docs/b.md": "elm\n" })
  const [{ score }] = (yield* repo.run(search("oak oak"))).results
  expect(score).toBeCloseTo((Math.log(2) * 2 * 2.5) / (2 + 1.5 * (0.25 + (0.75 * 3) / 2)), 3)
})

scenario("due tells the kinds apart over several commits, and reads over a megabyte from git", function* () {
  const repo = new Repo({
    ...Object.fromEntries(["a", "b", "c", "d"].map((name) => [`docs/${name}.md`, page(name.repeat(30))])),
    "docs/big.md": "word\n".repeat(300_000),
  })
  expect(yield* repo.run(due)).toEqual({ due: false, since: null, changes: [] })
  expect((yield* repo.run(stampLedger)).docs.map(({ lines }) => lines)).toEqual([14, 14, 300_000, 14, 14])
  repo.commit({ "docs/a.md": null, "docs/product/é.md": repo.read("docs/a.md"), "docs/d.md": null })
  repo.commit({
    "docs/b.md": null,
    "docs/logs/b.md": `${repo.read("docs/b.md")}More.\n`,
    "docs/c.md": `${repo.read("docs/c.md")}${"x\n".repeat(7)}`,
  })
  expect(yield* repo.run(due)).toMatchObject({
    due: false,
    changes: [
      { path: "docs/c.md", kind: "changed", percent: 50 },
      { path: "docs/d.md", kind: "deleted" },
      { path: "docs/logs/b.md", kind: "moved+changed", from: "docs/b.md" },
      { path: "docs/product/é.md", kind: "moved" },
    ],
  })
  expect((yield* repo.commit({ "docs/n.md": "New.\n" }).run(due)).due).toBe(true)
  setState(repo, "ledger.json", { sha: "f".repeat(40) })
  expect(yield* repo.refusal(due)).toContain("no longer has")
})

scenario("lint finds supersession, uncited ids and shared sentences, and changes nothing", function* () {
  const shared = "This sentence is long enough, at over eighty characters, to count when two sections both hold it."
  const repo = new Repo({
    "docs/a.md": `# A\n\n## F1 Cache Invalidation\n\nF1 is obsolete.\n\n## F2 was wrong\n\n${shared}\n`,
    "docs/b.md": `# B\n\nFirst. **${shared.replace("enough, ", "enough,\n")}**\n`,
    "docs/archive/a.md": `# Superseded\n\nF1. ${shared}\n`,
    "main.js": "// F2",
  })
  const { findings, supersessionInBody } = yield* repo.run(lint())
  expect(findings.map(({ check, path, line }) => `${check} ${path}:${line}`)).toEqual([
    "uncited docs/a.md:3",
    "redundant docs/a.md:7",
    "supersession docs/a.md:7",
  ])
  expect([supersessionInBody, state(repo, "lint.json").redundant[0].b, repo.status()]).toEqual([
    1,
    { f: "docs/b.md", l: 1, h: "B" },
    "",
  ])
})

it("the command line shows both ways to start, stops at an unsorted document, and warns of a site", () => {
  const repo = new Repo({
    "docs/z.md": "# Z\n\nCLOSED\n",
    "docs/a.md": "# A\n",
    "mkdocs.yml": "site_name: x\n",
    "package.json": '{"type": "module"}',
  })
  expect(repo.cli(["docs"]).stdout).toMatch(/^NOT due.*\n.*docs discover.*\n.*docs reorg.*\n$/)
  const { status, stdout } = repo.cli(["docs", "reorg"])
  expect([
    status,
    ...stdout
      .split("\n")
      .slice(0, 2)
      .map((line) => line.trim().split(/ {2,}/)),
  ]).toEqual([
    2,
    ["file", "lines", "→ destination", "why"],
    ["docs/z.md", "3", "docs/archive/z.md", "its opening says CLOSED"],
  ])
  expect(repo.cli(["docs", "reorg", "--approve"]).stderr).toContain("routes will change")
  expect(repo.cli(["docs", "index-flat"]).stdout).toBe("Nothing was changed.\n")
}, 30_000)

scenario("lint reports in a checkout that takes no write", function* () {
  const repo = new Repo({ "docs/a.md": "# A\n\n## The keel is superseded\n" })
  const write = (path) => new FileFailed({ action: "write", path, code: "EROFS", detail: "read-only file system" })
  const { findings } = yield* repo.run(Effect.updateService(lint(), Files, (files) => ({ ...files, write })))
  expect([findings.map(({ check }) => check), repo.exists("docs/.docs-builder")]).toEqual([["supersession"], false])
})
