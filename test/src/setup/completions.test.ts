import { execFileSync, spawnSync } from "node:child_process"
import { beforeAll, expect, it } from "vitest"
import { COMMANDS } from "../../../src/cli/registry.js"
import { BIN } from "../../support/repo.js"

const scriptFor = (shell) =>
  execFileSync(process.execPath, [BIN, "completions", shell], { cwd: process.env.HOME, encoding: "utf8" })

let bash = ""
beforeAll(() => {
  bash = scriptFor("bash")
})

const offered = (line) =>
  execFileSync("bash", ["-s", "--", "dochygiene", ...line.split(" ")], {
    input: `${bash}\nCOMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _dochygiene; echo "\${COMPREPLY[*]}"`,
    encoding: "utf8",
  }).trim()

it.each([
  ["sw", "sweep"],
  ["completions ", "bash zsh fish"],
  ["check --up", "--update-baseline"],
  ["--sin", "--since"],
  ["clean --sin", ""],
  ["check --scope x --format s", "sarif"],
  ["clean --format ", "text json"],
  ["check --since ", ""],
  ["rm ", ""],
])("bash completes `%s` with `%s`", (line, words) => expect(offered(line)).toBe(words))

it("offers every listed command, and no hidden alias", () => {
  for (const [name, { summary }] of Object.entries(COMMANDS))
    expect([name, offered(name).split(" ").includes(name.replace(/.* /, ""))]).toEqual([name, summary !== undefined])
})

it("zsh and fish get the same flags and values", () => {
  expect(scriptFor("zsh")).toMatch(/'--fail-on\[Exit 1 [^\]]*\\: error\)\]:fail-on:\(error warning info never\)'/)
  expect(scriptFor("fish")).toContain(`-n "__dochygiene_at 'check'" -l fail-on -x -a 'error warning info never'`)
})

it("with no shell named, says how each one loads them", () => {
  const { status, stdout } = spawnSync(process.execPath, [BIN, "completions"], { encoding: "utf8" })
  expect([status, stdout.split("\n")[0]]).toEqual([2, "Usage: dochygiene completions bash|zsh|fish [FLAGS]"])
  expect(stdout).toMatch(/completions fish .*start-up file: dochygiene completions fish \| source\n/)
})
