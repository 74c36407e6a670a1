import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { FileFailed, Files } from "../../../services/files/files.js"
import { PIECE_BYTES } from "../../../services/files/pieces.js"
import { sweep } from "../../../src/hygiene/clean.js"
import { mv } from "../../../src/hygiene/rm-mv.js"
import { expiring, Repo, rules } from "../../support/repo.js"
import { scenario } from "../../support/scenario.js"

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le")
const entryFor = async (path, files, prepare = (_repo) => {}) => {
  const repo = new Repo({ ...rules(expiring(path)), [path]: "# A\n", ...files })
  prepare(repo)
  return (await Effect.runPromise(repo.check())).entries.find((entry) => entry.path === path)
}

const SPELLINGS = {
  "tmp/a.md": {
    "win.ps1": "Get-Content .\\tmp\\a.md",
    "win.cs": 'Read("tmp\\\\a.md")',
    "default.sh": 'cat "${F:-tmp/a.md}"',
    "emphasis.md": "See _tmp/a.md_",
    "ja.md": "詳細はtmp/a.mdを参照",
    "escape.js": '"Read:\\ntmp/a.md"',
    "alias.mdx": 'import X from "@site/tmp/a.md"',
    "alias.ts": 'import x from "~/tmp/a.md"',
    "home.sh": "cat ${PROJECT_HOME}/tmp/a.md",
    "here.bat": "type %~dp0tmp\\a.md",
    "twice.sh": "cat $ROOT//tmp/a.md",
    "dot.php": "__DIR__ . '/tmp/' . 'a.md'",
    BUILD: 'data = ["//tmp:a.md"]',
    "ticks.js": "join(root, `tmp`, `a.md`)",
    "branch.txt": "https://raw.githubusercontent.com/o/r/release/1.x/tmp/a.md",
    "php.json": '"tmp\\/a.md"',
    "join.js": 'join(root, "tmp",\n  "a.md")',
    "lib.py": "ROOT / 'tmp' / 'a.md'",
    "lib.rs": 'root.join("tmp").join("a.md")',
    "tmp/beside.sh": 'cat "$(dirname "$0")/a.md"',
    "bin/up.js": "`${__dirname}/../tmp/a.md`",
    "toc.rst": ":doc:`tmp/a`",
    "page.html": '<a href="tmp/a.html">',
    "wiki.md": "[[A]]",
    "raw.txt": "https://raw.githubusercontent.com/o/r/main/tmp/a.md",
    "api.txt": "files/ tmp%2Fa.md",
    "le.ps1": utf16("cat tmp/a.md"),
    "be.ps1": utf16("cat tmp/a.md").swap16(),
    "d/le.md": utf16("[a](../tmp/a.md)"),
  },
  "tmp/café au_lait.md": {
    "a.html": "tmp/caf%C3%A9%20au_lait.md",
    "a.sh": "cat tmp/café\\ au_lait.md",
    "a.json": '"tmp/caf\\u00e9 au_lait.md"',
    "a.md": "See tmp/café au\\_lait.md",
    "a.bat": Buffer.from("type tmp/café au_lait.md", "latin1"),
  },
  "pkg/data/a.md": { "pkg/package.json": '"data/a.md"', "pkg/src/load.js": 'read("data/a.md")' },
  "src/main/resources/help/a.md": { "src/main/java/A.java": 'getResource("/help/a.md")' },
  "tmp/mod.py": { "app.py": "import tmp.mod" },
  "tmp/mod.ts": { "tmp/app.ts": 'import "./mod"' },
}

it.each(Object.entries(SPELLINGS))("%s is named in every spelling", async (path, files) =>
  expect((await entryFor(path, files)).referenced_by).toEqual(Object.keys(files).sort()),
)

it("look-alikes name nothing", async () => {
  const files = {
    "url.md": "https://example.com/?path=/tmp/a.md https://example.com/tmp/a",
    "home.sh": "cat $HOME/tmp/a.md ~/tmp/a.md %USERPROFILE%\\tmp\\a.md",
    "pkg/tmp/a.md": "",
    "pkg/src/g.md": "`../tmp/a.md`",
    "other.txt": "old/tmp/a.md tmp/a.txt tmp/a/b a.md /a",
    "image.png": Buffer.from("\0\0tmp/a.md"),
  }
  expect((await entryFor("tmp/a.md", files)).safety_tier).toBe("auto")
})

it.each([
  ["mkdocs.yml", "nav:\n  - A: t/01-a.md # one\n", {}],
  ["mkdocs.yml", "nav:\r\n  - t/01-a.md\r\n", {}],
  ["docs/t/.pages", "nav:\n  - 01-a.md\n", { "mkdocs.yml": "" }],
  ["sidebars.js", "module.exports = { s: ['t/a'] }", { "docusaurus.config.js": "" }],
  ["docs/.vitepress/config.ts", "sidebar: [{ link: '/t/01-a' }]", {}],
  ["docs/t/index.rst", ".. toctree::\n\n   01-a\n", { "docs/conf.py": "" }],
  ["docs/_data/nav.yml", "- url: /t/01-a.html\n", { "docs/_config.yml": "" }],
])("the navigation in %s names a page", async (file, text, more) =>
  expect((await entryFor("docs/t/01-a.md", { [file]: text, ...more })).referenced_by).toEqual([file]),
)

it("a file outside a sparse checkout refers, and is named after a move", async () => {
  const files = { "far/n.md": "[a](../tmp/a.md)", "far/x.sh": "cat tmp/a.md", "far/l": { link: "../tmp/a.md" } }
  const repo = new Repo({ ...rules(expiring("tmp/a.md")), "tmp/a.md": "", ...files })
  repo.git("sparse-checkout", "set", "tmp")
  const [report, moved] = await Effect.runPromise(Effect.all([repo.check(), repo.run(mv("tmp/a.md", "tmp/b.md"))]))
  expect([report.entries[0].referenced_by, moved.unrepaired]).toEqual([
    Object.keys(files).sort(),
    Object.keys(files).sort(),
  ])
})

scenario("nothing goes unasked while a file cannot be read", function* () {
  const repo = new Repo({ ...rules(expiring("tmp/a.md")), "tmp/a.md": "", "secret.sh": "", "logo.png": "" })
  const denied = new FileFailed({ action: "read", path: "", code: "EACCES", detail: "permission denied" })
  const locked = (files) => ({
    ...files,
    peek: (path, range) => (/secret|logo/.test(path) ? denied : files.peek(path, range)),
  })
  expect((yield* repo.run(Effect.updateService(sweep(), Files, locked))).applied).toEqual([])
  expect(JSON.parse(repo.read(".cc-os/dochygiene/report.json")).warnings).toEqual([
    expect.stringMatching(/cannot be read: secret\.sh$/),
  ])
})

it.each([
  ["Git LFS has not fetched", `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 9\n`],
  ["git-crypt has not unlocked", Buffer.from("\0GITCRYPT\0\x01\x02")],
])("nothing goes unasked beside a text that %s", async (_, standIn) => {
  expect((await entryFor("tmp/a.md", { "list.json": standIn })).cautions).toEqual(["unread-referrer"])
  expect((await entryFor("tmp/a.md", { "model.safetensors": standIn })).safety_tier).toBe("auto")
})

it("a name is found where two pieces of a large file meet", async () => {
  const log = Buffer.concat([Buffer.alloc(2 * PIECE_BYTES - 16 * 1024 - 4, "x\n"), Buffer.from("tmp/a.md\n")])
  expect((await entryFor("tmp/a.md", {}, (repo) => repo.write({ "app.log": log }))).referenced_by).toEqual(["app.log"])
})

it.each(["- Guide: [a.md, b.md]", "- Guide: [b.md, a.md]", "- {Title: a.md}"])(
  "MkDocs' navigation may read %s",
  async (row) => {
    const entry = await entryFor("docs/a.md", { "mkdocs.yml": `site_name: x\nnav:\n  ${row}\n`, "docs/b.md": "# B\n" })
    expect(entry.referenced_by).toEqual(["mkdocs.yml"])
  },
)

it.each(["\n", " "])("a log that holds a name too often, parted by %j, makes nothing auto", async (gap) => {
  const entry = await entryFor("tmp/a.md", { "big.log": `wrote other/a.md${gap}`.repeat(200_001) })
  expect([entry.referenced_by, entry.cautions]).toEqual([[], ["unread-referrer"]])
})
