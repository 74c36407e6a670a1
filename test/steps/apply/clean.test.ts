import * as fs from "node:fs"
import { expect } from "@effect/vitest"
import { clean, sweep } from "../../../src/hygiene/clean.js"
import { expiring, page, Repo, rules } from "../../support/repo.js"
import { applied, reasons, states, tiers } from "../../support/report.js"
import { scenario } from "../../support/scenario.js"

const scratch = (more = {}) =>
  new Repo({
    ...rules(expiring("s/*.md"), expiring("runs/*/")),
    "s/a.md": "# A\n",
    "s/b.md": "# B\n",
    "app.js": "one\n",
    ...more,
  })
const ALL = { confirm: ["**"] }

scenario("one commit lists what went and why, and holds none of the user's work", function* () {
  const repo = scratch()
  repo.write({ "app.js": "staged\n" }).git("add", "app.js")
  repo.write({ "app.js": "unstaged\n", ".env": "secret" })
  const status = repo.status()
  const { run } = yield* repo.run(sweep())
  expect(repo.git("show", "--name-status", "--format=%B")).toBe(
    `Remove 2 finished documents or folders\n\n${["a", "b"].map((name) => `- delete s/${name}.md: untouched for 30 days, past its rule's 3 days (project:s/*.md)\n`).join("")}\nDochygiene-Run: ${run}\n\n\nD\ts/a.md\nD\ts/b.md\n`,
  )
  expect([repo.status(), repo.git("show", ":app.js"), repo.exists("s")]).toEqual([status, "staged\n", false])
})

scenario("each change since the check has its reason", function* () {
  const repo = scratch({
    "s/c.md": "c",
    "s/d.md": "d",
    "s/e.md": "e",
    "s/f.md": "[g](g.md)",
    "s/g.md": "g",
    "s/h.md": "h",
    "doc.md": "[h](s/h.md)",
  })
  yield* repo.check()
  repo.commit({
    "s/b.md": "revised",
    "run.sh": "cat s/d.md",
    ...rules(expiring("s/*.md"), { glob: "s/c.md", lifetime: "keep" }),
  })
  repo
    .write({ "s/a.md": null, "s/f.md": "[g](g.md) edited", "doc.md": "[h](s/h.md) draft" })
    .write({ "s/a.md": { link: "b.md" } })
  const outcome = yield* repo.run(clean({ confirm: ["s/h.md"] }))
  expect([applied(outcome), reasons(outcome)]).toEqual([
    ["s/e.md"],
    {
      "s/a.md": "unsafe-path",
      "s/b.md": "content-changed-since-check",
      "s/c.md": "rule-changed-since-check",
      "s/d.md": "still-referenced",
      "s/f.md": "git-state-changed-since-check",
      "s/g.md": "still-referenced",
      "s/h.md": "dirty-referrer",
    },
  ])
})

scenario("a source whose extraction fails stays, and holds what it refers to", function* () {
  const repo = scratch({ ...rules(expiring("s/*.md"), expiring("s/a.md", { extract: true })), "s/a.md": "[b](b.md)" })
  expect(reasons(yield* repo.run(sweep(ALL)))).toEqual({ "s/a.md": "extraction-failed", "s/b.md": "still-referenced" })
})

scenario("an altered report gains nothing", function* () {
  const repo = scratch({ ...rules(expiring("s/*.md", { always_confirm: true })), "keep.md": "# A\n" })
  yield* repo.check()
  const file = ".cc-os/dochygiene/report.json"
  const forged = repo.read(file).replaceAll('"confirm"', '"auto"').replaceAll('["always-confirm"]', "[]")
  fs.writeFileSync(`${repo.outside}/out.md`, "# A\n")
  for (const [path, reason] of [
    ["keep.md", "rule-changed-since-check"],
    ["../out.md", "unsafe-path"],
    [".git/config", "unsafe-path"],
  ]) {
    repo.write({ [file]: forged.replaceAll("s/a.md", path) })
    expect(reasons(yield* repo.run(clean()))).toEqual({ [path]: reason, "s/b.md": "needs-confirmation" })
  }
  repo.write({ [file]: "{" })
  expect(yield* repo.refusal(clean())).toMatch(/dochygiene check/)
})

scenario("a unit leaves its ignored and kept files, and is not offered again for its .gitignore", function* () {
  const repo = new Repo({
    ...rules(expiring("runs/*/", { max_age_days: 0 }), { glob: "**/best.md", lifetime: "keep" }),
    "runs/a/.gitignore": "*.key",
    "runs/a/d/x": "1",
    "runs/a/best.md": "b",
    "runs/a/my.key": "k",
  })
  repo.write({ "runs/b/.gitignore": "*.key", "runs/b/my.key": "k", "runs/b/x": "1" }, 9).touch("runs/b", 9)
  expect(applied(yield* repo.run(sweep(ALL)))).toEqual(["runs/a", "runs/b"])
  expect(Object.keys(repo.files()).slice(1)).toEqual([
    "runs/a/.gitignore",
    "runs/a/best.md",
    "runs/a/my.key",
    "runs/b/.gitignore",
    "runs/b/my.key",
  ])
  expect(Object.keys(states(yield* repo.check()))).toEqual(["runs/a/best.md"])
})

scenario("our own repair does not make a unit younger", function* () {
  const repo = new Repo({
    ...rules(expiring("s/*.md"), expiring("t/*.md", { always_confirm: true })),
    "s/a.md": "a",
    "t/b.md": "[a](../s/a.md)",
  })
  yield* repo.run(sweep({ confirm: ["s/a.md"] }))
  expect([repo.read("t/b.md"), states(yield* repo.check())]).toEqual(["a", { "t/b.md": "expired" }])
})

scenario("a repair towards a file that goes in the same run leaves no dangling link", function* () {
  const repo = scratch({ "README.md": "[p](plan.md)\n", "plan.md": page("P") }).commit(
    { "plan.md": null, "s/plan.md": page("P") },
    20,
  )
  expect(tiers(yield* repo.check())["s/plan.md"]).toBe("confirm")
  yield* repo.run(clean(ALL))
  expect(repo.read("README.md")).toBe("p\n")
})

scenario("a dry run shows each edit and changes nothing", function* () {
  const repo = scratch({ "README.md": "[a](s/a.md)\n" })
  const before = repo.fingerprint()
  const { diffs } = yield* repo.run(sweep({ ...ALL, dryRun: true }))
  expect([diffs, repo.fingerprint()]).toEqual([
    [{ path: "README.md", diff: "--- a/README.md\n+++ b/README.md\n@@ -1,1 +1,1 @@\n-[a](s/a.md)\n+a\n" }],
    before,
  ])
})
