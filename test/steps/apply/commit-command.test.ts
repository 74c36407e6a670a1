import { execFileSync } from "node:child_process"
import { expect } from "@effect/vitest"
import { sweep } from "../../../src/hygiene/clean.js"
import { mv, rm } from "../../../src/hygiene/rm-mv.js"
import { undo } from "../../../src/hygiene/runs.js"
import { expiring, Repo, rules } from "../../support/repo.js"
import { scenario } from "../../support/scenario.js"
import { warningsInto } from "../../support/warnings.js"

const FILES = { "README.md": "[a](a.md)\n", "a.md": "a", "b.md": "b", "src/app.js": "1" }

const staging = (repo, files) => {
  repo.write(files).git("add", "-A")
  return repo
}

/** From a subfolder, since a pathspec starts where git does. */
const statusAfter = (repo, { commit_command }) => {
  execFileSync("sh", ["-c", commit_command], { cwd: repo.at("src"), stdio: "pipe" })
  return repo.status()
}

scenario("is a plain commit while only our runs have staged anything", function* () {
  const repo = new Repo(FILES)
  yield* repo.run(mv("a.md", "c.md"))
  expect((yield* repo.run(rm(["c.md"]))).commit_command).toMatch(/^git commit -m '[^']*'$/)
})

scenario("takes every staged run, and leaves the user's staged work staged", function* () {
  const [repo, said] = [staging(new Repo(FILES), { "src/app.js": "2", "b.md": null, "x.md": "mine" }), []]
  yield* repo.run(mv("a.md", ":it's *.md"))
  const outcome = yield* repo.run(mv(":it's *.md", "*.md").pipe(warningsInto(said)))
  expect([statusAfter(repo, outcome), said]).toEqual(["D  b.md\nM  src/app.js\nA  x.md\n", []])
})

scenario("holds any number of paths", function* () {
  const many = Array.from({ length: 2000 }, (_, n) => [`runs/${"long name ".repeat(8)}${n}.txt`, ""])
  const repo = new Repo({ ...FILES, ...rules(expiring("runs/")), ...Object.fromEntries(many) })
  const outcome = yield* staging(repo, { "src/app.js": "2" }).run(sweep({ commit: false }))
  expect(statusAfter(repo, outcome)).toBe("M  src/app.js\n")
})

scenario("names a file in which the user's work cannot be told from ours", function* () {
  const [repo, said] = [staging(new Repo(FILES), { "README.md": "[a](a.md), mine\n", "a.md": "mine" }), []]
  yield* repo.run(rm(["a.md"]).pipe(warningsInto(said)))
  expect(said).toEqual(["The commit command also takes your own changes to README.md."])
})

scenario("is not offered when an undo leaves only the user's work staged", function* () {
  const repo = staging(new Repo(FILES), { "a.md": "mine" })
  yield* repo.run(rm(["a.md"]))
  expect((yield* repo.run(undo())).commit_command).toBeUndefined()
})
