import { expect } from "@effect/vitest"
import { expiring, page, Repo, rules } from "../../../support/repo.js"
import { brokenIn, findings, tiers } from "../../../support/report.js"
import { scenario } from "../../../support/scenario.js"

const repairs = (report) =>
  findings(report, "broken-link").map(({ target, repair }) => [target, repair?.text, repair?.proven])

scenario("resolves as GitHub renders", function* () {
  const links = [
    "a%20b.md",
    "/d",
    "d/?x=1",
    "crème.md",
    "../../issues",
    "link/x.md",
    "mailto:a@b.c",
    "{{url}}",
    "A%20b.md",
    "d/gone.md",
    "secret.log",
  ]
  const files = {
    "a b.md": "",
    "d/x.md": "",
    "cre\u0300me.md": "",
    link: { link: "d" },
    ".gitignore": "*.log",
    "secret.log": "",
  }
  expect(
    yield* brokenIn({ ...files, "README.md": `${links.map((link) => `[x](${link})\n`).join("")}\n[todo]: later\n` }),
  ).toEqual(["README.md:9 A%20b.md", "README.md:10 d/gone.md", "README.md:11 secret.log"])
})

scenario("follows files and folders through renames, and names a deletion", function* () {
  const repo = new Repo({
    "README.md": "[a](./a.md#a) [d](old/) [g](gone.md)\n",
    "a.md": page("A"),
    "old/x.md": page("X"),
    "gone.md": "bye",
  })
  repo.commit({ "a.md": null, "b.md": page("A"), "old/x.md": null, "new/x.md": page("X"), "gone.md": null }, 20)
  const removal = repo.head().slice(0, 7)
  const report = yield* repo.commit({ "b.md": null, "c (1).md": `${page("A")}More.\n` }, 10).check()
  expect(repairs(report)).toEqual([
    ["./a.md#a", "./c%20%281%29.md#a", true],
    ["old/", "new/", true],
    ["gone.md", undefined, undefined],
  ])
  expect([findings(report, "broken-link")[2].fix, tiers(report)]).toEqual([
    `deleted in ${removal} on 2020-05-12`,
    { "README.md": "auto" },
  ])
})

scenario("a rename proves nothing once its new name holds another file", function* () {
  const repo = new Repo({ "README.md": "[a](a.md)\n", "a.md": page("A") })
  repo
    .commit({ "a.md": null, "b.md": page("A") })
    .commit({ "b.md": null })
    .commit({ "b.md": "unrelated" })
  expect((yield* repo.check()).entries).toEqual([])
})

scenario("guesses what an agent meant, and asks first", function* () {
  const links = [
    "/Users/me/app/src/a.ts",
    "file:///home/me/app/src/a.ts#L1",
    "../src/a.ts:2",
    "src/a.ts",
    "C:/app/src/a.ts",
  ]
  const report = yield* new Repo({
    "src/a.ts": "1\n2\n",
    "docs/x.md": links.map((link) => `[x](${link})\n`).join(""),
  }).check()
  expect(repairs(report).map(([, text]) => text)).toEqual([
    "../src/a.ts",
    "../src/a.ts#L1",
    "../src/a.ts#L2",
    "../src/a.ts",
    "../src/a.ts",
  ])
  expect(tiers(report)).toEqual({ "docs/x.md": "confirm" })
})

scenario("is only a note where nobody should fix it, and edits no dirty file", function* () {
  const paths = ["CHANGELOG.md", "dirty.md", "docs/archive/a.md", "log.md", "s/a.md", "templates/a.md"]
  const repo = new Repo({
    ...rules(expiring("s/*.md", { max_age_days: 99 })),
    "map.md": "",
    ...Object.fromEntries(paths.map((path) => [path, "[m](/MAP.md)\n"])),
  })
  const report = yield* repo.write({ "dirty.md": "[m](/MAP.md) edited\n" }).check()
  expect([findings(report, "broken-link").map(({ severity }) => severity), report.entries]).toEqual([
    ["info", "error", "info", "info", "info", "info"],
    [],
  ])
})

scenario("wiki links count in a vault, and imports in instruction files", function* () {
  const note = "[[ferns]] [[Ferns#Light needs|alias]] ![[pot.png]] [[Ferns#^block]]\n[[Moss]] [[Ferns#Water]]\n"
  const imports = "@docs/a.md, @types/node, me@example.com and `@x.md`\n@docs/gone.md\n"
  const files = {
    "v/.obsidian/app.json": "{}",
    "v/n.md": note,
    "v/p/Ferns.md": "## Light needs\n",
    "v/p/pot.png": "",
    "out.md": note + imports,
    "CLAUDE.md": imports,
    "docs/a.md": "",
  }
  expect(yield* brokenIn(files)).toEqual(["CLAUDE.md:2 docs/gone.md", "v/n.md:2 Ferns#Water", "v/n.md:2 Moss"])
})

scenario("two empty files are no rename, and a scope of . is everything", function* () {
  const repo = new Repo({ "a.md": "[i](p/__init__.py)", "p/__init__.py": "" }).commit({ p: null, "q/.gitkeep": "" })
  expect(repairs(yield* repo.check({ scope: "." }))).toEqual([["p/__init__.py", undefined, undefined]])
})
