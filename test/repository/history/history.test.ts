import { execFileSync } from "node:child_process"
import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { openHistory } from "../../../repository/history/history.js"
import { warmly } from "../../support/cached.js"
import { expiring, Repo, rules } from "../../support/repo.js"

/** Adds commits that each write one file, in one process. */
const extend = (repo, count, name) => {
  const commits = Array.from({ length: count }, (_, at) => {
    const from = at === 0 ? `from ${repo.head()}\n` : ""
    const change = `M 100644 inline src/${name}-${at}\ndata 2\nx\n`
    return `commit refs/heads/main\ncommitter T <t@example.com> ${1_500_000_000 + at} +0000\ndata 0\n${from}${change}\n`
  })
  execFileSync("git", ["fast-import", "--quiet"], { cwd: repo.dir, input: commits.join("") })
  repo.git("reset", "-q", "--hard")
  return repo
}

/** All that is known after one question, perhaps after git has read ahead for a moment. */
const known = (repo, path, ahead = Effect.void) =>
  Effect.gen(function* () {
    const history = yield* openHistory(repo.head())
    yield* history.alongside(ahead)
    const past = yield* path ? history.reaching([path]) : history.whole
    return { oldest: past.oldest, failure: past.failure, touches: [...past.paths()].map(past.touches) }
  })

it("a question sees the same past whether it was read ahead, cached in part or not at all", async () => {
  const repo = extend(new Repo({ "a.md": "# A\n" }), 600, "old")
  const cold = (path, ahead?) => Effect.runPromise(repo.run(known(repo, path, ahead)))
  const recent = await cold("src/old-590")
  expect(recent.touches).toHaveLength(128)
  expect(await cold("src/old-590", Effect.sleep(100))).toEqual(recent)
  expect(await warmly(repo, known(repo, "src/old-590"))).toEqual(recent)

  extend(repo, 200, "new")
  for (const path of ["src/new-199", "src/old-300", undefined, "src/new-199"])
    expect(await warmly(repo, known(repo, path))).toEqual(await cold(path))
  repo.git("reset", "-q", "--hard", "HEAD~300")
  expect(await warmly(repo, known(repo, undefined))).toEqual(await cold(undefined))
})

it("a directory is dirty when a file has gone that is older than the history read", async () => {
  const repo = new Repo({ ...rules(expiring("runs/*/")), "runs/1/old.md": "# Old\n" })
  extend(repo, 200, "file").commit({ "runs/1/new.md": "# New\n" }, 20).write({ "runs/1/old.md": null })
  repo.touch("runs/1", 20)
  const { entries } = await Effect.runPromise(repo.check())
  expect(entries).toMatchObject([{ path: "runs/1", git_state: "dirty", safety_tier: "confirm" }])
})
