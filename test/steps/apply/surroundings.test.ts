// Git and disks as they really behave.

import { spawnSync } from "node:child_process"
import * as fs from "node:fs"
import { createRequire, syncBuiltinESMExports } from "node:module"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { FileFailed, Files } from "../../../services/files/files.js"
import { mv, rm } from "../../../src/hygiene/rm-mv.js"
import { runCheck as check } from "../../../src/hygiene/run-check.js"
import { findingsOf } from "../../../steps/finalize/report.js"
import { BIN, Repo } from "../../support/repo.js"
import { places } from "../../support/report.js"
import { scenario } from "../../support/scenario.js"

const hasGit = (minor) => Number(/\.(\d+)/.exec(spawnSync("git", ["--version"]).stdout.toString())[1]) >= minor

scenario("a name that git passes over refuses the run", function* () {
  const repo = new Repo({ "a.md": "a" })
  for (const commit of [true, false])
    expect(yield* repo.refusal(mv("a.md", "git~1/a.md", { commit }))).toMatch(/does not accept the name git~1\/a\.md/)
})

it.runIf(hasGit(45)).each(["cherry-pick", "revert"])("with reftable, a %s in progress is seen", async (operation) => {
  const repo = new Repo({ n: "0", "a.md": "a" }, 30, "--ref-format=reftable").commit({ n: "11" }).commit({ n: "222" })
  expect(() => repo.git(operation, "HEAD~")).toThrow()
  repo.write({ n: "resolved" }).git("add", "n")
  expect(await Effect.runPromise(repo.refusal(rm(["a.md"], { commit: true })))).toContain(`${operation} is in progress`)
})

it.runIf(hasGit(54))("hooks that the configuration names do not run", async () => {
  const repo = new Repo({ "a.md": "a", "b.md": "b" })
  for (const event of ["reference-transaction", "post-index-change"]) {
    repo.git("config", `hook.a=${event}.command`, `touch '${repo.at("ran")}'; true`)
    repo.git("config", `hook.a=${event}.event`, event)
  }
  await Effect.runPromise(repo.run(rm(["a.md"], { commit: true })))
  expect([repo.exists("a.md"), repo.exists("ran")]).toEqual([false, false])
})

it("a disk without hard links takes a run", async () => {
  const repo = new Repo({ "a.md": "a" })
  const node = createRequire(import.meta.url)("node:fs")
  const { linkSync } = node
  let refused = 0
  node.linkSync = () => {
    refused++
    throw Object.assign(new Error("EPERM"), { code: "EPERM" })
  }
  syncBuiltinESMExports()
  await Effect.runPromise(repo.run(mv("a.md", "b.md", { commit: true }))).finally(() => {
    node.linkSync = linkSync
    syncBuiltinESMExports()
  })
  expect([refused > 0, repo.read("b.md"), repo.status()]).toEqual([true, "a", ""])
})

scenario("a read-only checkout gets its findings, and a warning", function* () {
  const readOnly = (files) => ({
    ...files,
    write: (path) => new FileFailed({ action: "write", path, code: "EROFS", detail: "read-only" }),
  })
  const report = yield* new Repo({ "a.md": "[x](gone.md)" }).run(Effect.updateService(check(), Files, readOnly))
  expect([places(report, "broken-link").length, report.warnings]).toEqual([
    1,
    [expect.stringContaining("No report was stored")],
  ])
})

it.runIf(fs.existsSync("/dev/full"))("a failed write to stdout is exit 2", () => {
  const stdio = ["ignore", fs.openSync("/dev/full", "w"), "pipe"]
  const { status, stderr } = spawnSync(process.execPath, [BIN], { cwd: new Repo({ "a.md": "a" }).dir, stdio })
  expect([status, String(stderr)]).toEqual([2, expect.stringContaining("Cannot write to stdout")])
})

it.each(["dist\r\n\r\n", "dist\n  \n", "*\n!*/\n!*.js\n!*.md\n"])(
  "the ignore file %j silences nothing",
  async (ignore) => {
    const repo = new Repo({ ".gitignore": ignore, "src/old.js": "a" }).commit({
      "src/old.js": null,
      "README.md": "`src/old.js`",
    })
    expect(places(await Effect.runPromise(repo.check()), "missing-path")).toHaveLength(1)
  },
)

scenario("bare carriage returns end lines", function* () {
  const text =
    "---\nstatus: deprecated\n---\n# T\n\n[x](gone.md)\n\n<!-- dochygiene-disable-next-line -->\n[y](gone.md)\n"
  const [lf, cr] = yield* Effect.forEach(["\n", "\r"], (end) =>
    new Repo({ "a.md": text.replaceAll("\n", end) }).check(),
  )
  expect([findingsOf(cr), findingsOf(lf).map(({ line }) => line)]).toEqual([findingsOf(lf), [2, 6]])
})
