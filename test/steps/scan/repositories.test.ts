import * as fs from "node:fs"
import { expect } from "@effect/vitest"
import { clean, sweep } from "../../../src/hygiene/clean.js"
import { runCheck as check } from "../../../src/hygiene/run-check.js"
import { undo } from "../../../src/hygiene/runs.js"
import { expiring, page, Repo, rules } from "../../support/repo.js"
import { applied, places, tiers } from "../../support/report.js"
import { scenario } from "../../support/scenario.js"

const FILES = { ...rules(expiring("s/*.md")), "s/a.md": "# A\n", "README.md": "[g](old.md)\n", "old.md": page("G") }
const renamed = (...init) => new Repo(FILES, 30, ...init).commit({ "old.md": null, "new.md": page("G") }, 20)
const BOTH = { "README.md": "auto", "s/a.md": "auto" }

scenario("no commits yet", function* () {
  expect(yield* new Repo().write({ "a.md": "[b](b.md)" }).check()).toMatchObject({
    head: null,
    files_scanned: ["a.md"],
  })
})

scenario("the user's git settings change nothing", function* () {
  const repo = renamed()
  const plain = yield* repo.check()
  const config = [
    "log.showSignature=true",
    "log.showRoot=false",
    "diff.renames=copies",
    "diff.relative=true",
    "color.ui=always",
    "i18n.logOutputEncoding=UTF-16",
    "log.follow=true",
    "core.abbrev=4",
    "status.showUntrackedFiles=no",
    "log.diffMerges=combined",
  ]
  for (const setting of config) repo.git("config", ...setting.split("="))
  expect(yield* repo.run(check(), "s")).toEqual(plain)
  expect(tiers(plain)).toEqual(BOTH)
})

scenario("a linked work tree, and SHA-256", function* () {
  const repo = renamed("--object-format=sha256")
  repo.git("worktree", "add", "-q", "-b", "side", "../linked")
  const linked = repo.sibling("linked")
  expect(applied(yield* linked.run(sweep()))).toEqual(["README.md", "s/a.md"])
  expect([linked.status(), repo.exists("s/a.md")]).toEqual(["", true])
  expect(yield* repo.refusal(undo())).toMatch(/no run to undo/)
})

scenario("a shallow clone deletes nothing unasked", function* () {
  const repo = renamed()
  repo.git("clone", "-q", "--depth", "1", `file://${repo.dir}`, "../shallow")
  const report = yield* repo.sibling("shallow").check()
  expect([report.entries[0].cautions, report.warnings]).toEqual([
    ["shallow-history"],
    [expect.stringContaining("shallow")],
  ])
})

scenario("a partial clone fetches nothing, and still follows an exact rename", function* () {
  const repo = renamed().commit({
    "package.json": '{"scripts": {"a": "1"}}',
    "x.md": page("X"),
    "y.md": "[x](x.md) `npm run a`",
  })
  repo
    .commit({ "package.json": "{}", "x.md": null, "z.md": `${page("X")}edited` })
    .git("config", "uploadpack.allowFilter", "true")
  repo.git("clone", "-q", "--filter=blob:none", `file://${repo.dir}`, "../partial")
  const partial = repo.sibling("partial")
  const objects = partial.git("count-objects", "-v")
  expect(tiers(yield* partial.check())).toEqual(BOTH)
  expect(partial.git("count-objects", "-v")).toBe(objects)
  expect(applied(yield* partial.run(clean()))).toEqual(["README.md", "s/a.md"])
})

scenario("links into a submodule or outside a sparse checkout are not broken", function* () {
  const repo = new Repo({ "README.md": "[a](sub/a.md) [b](far/b.md#x)", "far/b.md": "" })
  repo.git("update-index", "--add", "--cacheinfo", `160000,${repo.head()},sub`)
  fs.mkdirSync(repo.at("sub"))
  repo.git("sparse-checkout", "set", "--skip-checks", "sub")
  const report = yield* repo.check()
  expect([report.files_scanned, places(report, "broken-link", "broken-anchor"), report.warnings]).toEqual([
    ["README.md"],
    [],
    [],
  ])
})

scenario("an unreadable file and an unnameable one are warnings", function* () {
  const repo = new Repo({ "a.md": "a", "b.md": "[x](gone.md)" })
    .write({ "a.md": null })
    .write({ "a.md": { link: "/etc/hostname" } })
  fs.writeFileSync(Buffer.concat([Buffer.from(repo.at("caf")), Buffer.from([0xe9]), Buffer.from(".md")]), "")
  const report = yield* repo.check()
  expect([report.warnings, places(report, "broken-link")]).toEqual([
    [expect.stringContaining("name is not UTF-8"), expect.stringMatching(/^a\.md cannot be read/)],
    ["b.md:1 gone.md"],
  ])
})
