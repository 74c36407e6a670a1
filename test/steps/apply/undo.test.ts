import * as fs from "node:fs"
import { expect } from "@effect/vitest"
import { rm } from "../../../src/hygiene/rm-mv.js"
import { dropRuns, listRuns, undo } from "../../../src/hygiene/runs.js"
import { Repo } from "../../support/repo.js"
import { scenario } from "../../support/scenario.js"

const messy = () => {
  const repo = new Repo({ "README.md": "[a](s/a.md)\n", "s/a.md": "a", "s/dirty.md": "committed", "other.md": "o" })
  repo.write({ "s/dirty.md": "staged" }).git("add", "s/dirty.md")
  fs.chmodSync(repo.write({ "s/dirty.md": "on disk", "s/loose.md": "loose" }).at("s/loose.md"), 0o600)
  return repo
}

scenario("restores HEAD, index and disk by a new commit, after later commits and gc", function* () {
  const repo = messy()
  const before = repo.state()
  const { commit } = yield* repo.run(rm(["s"], { commit: true }))
  repo.commit({})
  repo.git("reflog", "expire", "--expire=now", "--all")
  repo.git("gc", "-q", "--prune=now")
  yield* repo.run(undo())
  expect([repo.state(), repo.git("rev-parse", "HEAD~2").trim(), repo.git("fsck", "--no-dangling")]).toEqual([
    before,
    commit,
    "",
  ])
})

scenario("refuses to overwrite later work, and names it", function* () {
  const repo = messy()
  yield* repo.run(rm(["s"], { commit: true }))
  repo.commit({ "README.md": "rewritten" }).write({ "s/loose.md": "new" })
  expect(yield* repo.refusal(undo())).toMatch(/README\.md has changed since\n {2}s\/loose\.md has changed since/)
})

scenario("a staged run that the user has committed is reversed in the index", function* () {
  const repo = new Repo({ "a.md": "a", "b.md": "b" })
  yield* repo.run(rm(["a.md"]))
  repo.commit({})
  expect([(yield* repo.run(undo())).commit, repo.status()]).toEqual([null, "A  a.md\n"])
})

scenario("goes back run by run, and an undo can itself be undone", function* () {
  const repo = new Repo({ "a.md": "a", "b.md": "b" })
  yield* repo.run(rm(["a.md"]))
  yield* repo.run(rm(["b.md"]))
  yield* repo.run(undo())
  const { run } = yield* repo.run(undo())
  expect([repo.status(), yield* repo.refusal(undo())]).toEqual(["", "There is no run to undo."])
  yield* repo.run(undo({ run }))
  expect([repo.status(), (yield* repo.run(listRuns)).map(({ undone }) => undone)]).toEqual([
    "D  a.md\n",
    [false, true, false, true, false],
  ])
})

scenario("backups stay out of the log, and can be dropped", function* () {
  const repo = new Repo({ "a.md": "a" })
  const { run } = yield* repo.run(rm(["a.md"]))
  expect([repo.git("rev-list", "--all", "--count"), repo.git("show", `refs/dochygiene/${run}:before/a.md`)]).toEqual([
    "1\n",
    "a",
  ])
  expect([
    yield* repo.run(dropRuns([], 1, false)),
    yield* repo.run(dropRuns([run], undefined, false)),
    yield* repo.run(listRuns),
  ]).toEqual([[], [run], []])
})
