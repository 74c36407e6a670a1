import { spawnSync } from "node:child_process"
import { readdirSync, readFileSync, writeFileSync } from "node:fs"
import { expect, it } from "vitest"
import { BIN, Repo } from "./support/repo.js"

it("replaces compiled code that is damaged", () => {
  const repo = new Repo({ "a.md": "# A\n" })
  const env = { ...process.env, XDG_CACHE_HOME: repo.at(".git/home") }
  const check = () => spawnSync(process.execPath, [BIN, "check"], { cwd: repo.dir, env }).status
  expect(check()).toBe(0)
  const file = repo.at(`.git/home/dochygiene/${readdirSync(repo.at(".git/home/dochygiene"))[0]}`)
  const damaged = readFileSync(file).fill(0, 200_000, 204_096)
  writeFileSync(file, damaged)
  expect(check()).toBe(0)
  expect(readFileSync(file).equals(damaged)).toBe(false)
})
