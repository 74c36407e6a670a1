import { expect } from "@effect/vitest"
import { Repo, settings } from "../../support/repo.js"
import { brokenIn, findings } from "../../support/report.js"
import { scenario } from "../../support/scenario.js"

const links = (...targets) => targets.map((target) => `[x](${target})\n`).join("")

/** Each site's files, the page that links, the links that work there, and those that do not. */
const SITES = {
  vitepress: [
    {
      "d/.vitepress/config.mts": "export default { srcDir: 'src', base: '/b/' }",
      "d/src/public/l.svg": "",
      "d/src/g/index.md": "## 1. Café_x\n",
      "d/src/c.md": "",
    },
    "d/src/g/p.md",
    ["/g/#_1-cafe-x", "../c", "../c.html", "/c.md", "/l.svg", "/b/c", "./"],
    ["./c", "/g/#1-café_x", "/gone.svg"],
  ],
  docusaurus: [
    {
      "w/docusaurus.config.ts": "export default { routeBasePath: '/' }",
      "w/static/i.png": "",
      "w/docs/02-g/01-a.md": "## A {#x}\n",
      "w/docs/s.md": "---\nslug: /other\n---\n",
      "w/src/pages/team.tsx": "",
    },
    "w/docs/02-g/p.md",
    ["/g/a#x", "./a", "./01-a.md", "/other", "/i.png", "/team", "/category/g", "s.md"],
    ["/g/gone", "./01-a.md#a", "./a.md"],
  ],
  mkdocs: [
    {
      "mkdocs.yml": "docs_dir: src\nx: !ENV y\n",
      "src/a.md": "## Ünï & co\n\n## Ünï & co\n",
      "src/i.png": "",
      "src/api.md": "::: pkg.mod\n",
    },
    "src/p.md",
    ["a.md#uni-co_1", "../a/#uni-co", "i.png", "../i.png", "api.md#pkg.mod.f"],
    ["a.md#ünï--co", "../gone/", "../a.md"],
  ],
  mdbook: [
    { "b/book.toml": '[book]\nsrc = "text"\n', "b/text/a/README.md": "## É b!\n" },
    "b/text/p.md",
    ["a/index.html#É-b", "a/index.md", "../std/index.html"],
    ["gone.html", "a/README.md#e-b"],
  ],
  starlight: [
    {
      "astro.config.mjs": "import s from '@astrojs/starlight'",
      "src/content/docs/Guides/My Page.mdx": "## A\n",
      "public/f.svg": "",
    },
    "src/content/docs/p.md",
    ["/guides/my-page/#a", "../guides/my-page", "/f.svg", "#_top"],
    ["/guides/gone/"],
  ],
  hugo: [
    {
      "hugo.toml": "",
      "content/Posts/a.md": "+++\naliases = ['/old/']\n+++\n## A b\n",
      "content/s/_index.md": "",
      "static/i.png": "",
    },
    "content/s/p.md",
    ["/posts/a/#a-b", "/old/", "../", "/posts/", "/i.png", "/tags/x/"],
    ["/posts/gone/"],
  ],
  jekyll: [
    {
      "docs/_config.yml": "baseurl: /r\n",
      "docs/a.md": "---\npermalink: /about/\n---\n",
      "docs/README.md": "",
      "docs/index.md": "## Home\n",
      "docs/_posts/2020-01-02-hi.md": "",
    },
    "docs/p.md",
    ["/about/", "/r/about", "a.md", "/2020/01/02/hi.html", "/#home"],
    ["/gone/", "a.html"],
  ],
}

for (const [generator, [files, from, good, bad]] of Object.entries<[object, string, string[], string[]]>(
  SITES as never,
)) {
  scenario(`${generator}'s routes, static files and slugs`, function* () {
    expect(yield* brokenIn({ ...files, [from]: links(...good, ...bad) })).toEqual(
      bad.map((target, at) => `${from}:${good.length + at + 1} ${target}`),
    )
  })
}

scenario("a route that takes running code is in coverage, and no error", function* () {
  const report = yield* new Repo({
    "d/.vitepress/config.js": "export default { rewrites }",
    "d/a.md": links("/somewhere", "./gone.md"),
  }).check()
  expect([findings(report, "broken-link").map(({ severity }) => severity), report.coverage[0].detail]).toEqual([
    ["info", "error"],
    expect.stringMatching(/1 route of the vitepress site in d not judged/),
  ])
})

scenario("the settings name a site that has no config file", function* () {
  const files = { "pages/a.md": links("/b", "/gone"), "pages/b.md": "" }
  expect(yield* brokenIn({ ...files, ...settings({ sites: [{ generator: "vitepress", root: "pages" }] }) })).toEqual([
    "pages/a.md:2 /gone",
  ])
})
