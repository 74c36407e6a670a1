// What Windows and macOS do differently, as far as any system can act it out.
import * as fs from "node:fs"
import { delimiter, isAbsolute, join, win32 } from "node:path"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { FileFailed, Files } from "../services/files/files.js"
import { patiently } from "../services/files/in-use.js"
import { fromRoot, withSlashes } from "../services/files/typed-path.js"
import { findProgram, toSpawn } from "../services/find-program.js"
import { applySplit } from "../src/docs/split/apply.js"
import { measure } from "../src/docs/split/measure.js"
import { namedPath } from "../src/hygiene/named-path.js"
import { mv } from "../src/hygiene/rm-mv.js"
import { brokenLinks } from "./src/docs/support.js"
import { Repo } from "./support/repo.js"
import { scenario } from "./support/scenario.js"

const onWindows = (call) => {
  const { platform } = process
  Object.defineProperty(process, "platform", { value: "win32" })
  try {
    return call()
  } finally {
    Object.defineProperty(process, "platform", { value: platform })
  }
}

it("reads backslashes, drive letters in either case, and other drives", () => {
  const typed = ["c:\\Boat\\docs\\a.md", "C:/boat", "C:\\boat\\..\\a.md", "C:\\boathouse\\a.md", "Q:\\boat\\a.md"]
  expect(typed.map((path) => fromRoot("C:/boat", path, win32))).toEqual([
    "docs/a.md",
    "",
    undefined,
    undefined,
    undefined,
  ])
  expect(withSlashes("..\\docs\\a.md", win32)).toBe("../docs/a.md")
})

scenario("takes a path through a symlink above the root, and a decomposed name where git composes", function* () {
  const repo = new Repo({ "docs/\u00e9.md": "" })
  fs.symlinkSync(repo.dir, join(repo.outside, "alias"), "junction")
  expect(yield* repo.run(namedPath(join(repo.outside, "alias", "docs", "new.md")))).toBe("docs/new.md")
  for (const [setting, spelled] of [
    ["true", "docs/\u00e9.md"],
    ["false", "docs/e\u0301.md"],
  ]) {
    repo.git("config", "core.precomposeUnicode", setting)
    expect(yield* repo.run(namedPath("docs/e\u0301.md"))).toBe(spelled)
  }
})

it("finds a program on Windows behind npm's shim, and never in the current folder", () => {
  const repo = new Repo().write({
    "npm/claude": "#!/bin/sh\n",
    "npm/claude.cmd": '@ECHO off\r\nCALL :find_dp0\r\n"%dp0%\\node_modules\\c\\bin\\claude.exe"   %*\r\n',
    "npm/node_modules/c/bin/claude.exe": "",
    "npm/script": "#!/bin/sh\n",
    "npm/script.cmd": '"%_prog%"  "%dp0%\\node_modules\\s\\cli.js" %*\r\n',
    "Program Files/git.exe": "",
  })
  const path = [".", repo.at("npm"), `"${repo.at("Program Files")}"`].join(delimiter)
  expect(onWindows(() => ["claude", "script", "git"].map((name) => findProgram(name, path)))).toEqual([
    repo.at("npm/node_modules/c/bin/claude.exe"),
    undefined,
    repo.at("Program Files/git.exe"),
  ])
  expect(isAbsolute(onWindows(() => toSpawn("not-installed")))).toBe(true)
})

it("waits on Windows for a file that is in use, but not for ever, and not for another fault", () => {
  const tries = (code, failures) => {
    let count = 0
    const call = () => {
      if (++count <= failures) throw Object.assign(new Error(code), { code })
    }
    try {
      onWindows(() => patiently(call))
      return `done at ${count}`
    } catch {
      return `failed at ${count}`
    }
  }
  expect([tries("EPERM", 2), tries("EBUSY", 99), tries("ENOSPC", 1)]).toEqual([
    "done at 3",
    "failed at 7",
    "failed at 1",
  ])
})

scenario("a file that stays open rolls the whole change back", function* () {
  const repo = new Repo({ "a.md": "# A\n", "README.md": "[a](a.md)\n" })
  const busy = new FileFailed({ action: "remove", path: "a.md", code: "EBUSY", detail: "resource busy or locked" })
  const held = Effect.updateService(mv("a.md", "b.md", { commit: true }), Files, (files) => ({
    ...files,
    remove: (path) => (path === "a.md" ? busy : files.remove(path)),
  }))
  expect(yield* repo.refusal(held)).toContain("Cannot remove a.md")
})

scenario("on a disk that ignores case, a move overwrites nothing", function* () {
  const repo = new Repo({ "a.md": "# A\n", "b.md": "# B\n" })
  const folding =
    (call) =>
    (path, ...rest) =>
      call(isAbsolute(path) ? path : path.toLowerCase(), ...rest)
  const onSuchDisk = Effect.updateService(Files, (files) => ({
    ...files,
    ...Object.fromEntries(["stat", "peek", "read", "write", "remove"].map((name) => [name, folding(files[name])])),
  }))
  for (const to of ["A.md", "B.md"]) expect(yield* repo.refusal(onSuchDisk(mv("a.md", to)))).toContain("already exists")
})

scenario("a symlink that git checked out as a file still leads to its target", function* () {
  const repo = new Repo({ "docs/a.md": "# A\n", "README.md": "[a](guide/a.md) [b](guide/b.md)\n" })
  repo.git("config", "core.symlinks", "false")
  const id = repo.write({ guide: "docs" }).git("hash-object", "-w", "guide").trim()
  repo.git("update-index", "--add", "--cacheinfo", `120000,${id},guide`)
  expect(yield* brokenLinks(repo)).toEqual(["README.md guide/b.md"])
})

scenario("with autocrlf a split's pages reach git with line feeds, and none is named as a device", function* () {
  const repo = new Repo()
  repo.git("config", "core.autocrlf", "true")
  repo.commit({ "docs/a.md": "# A\r\n\r\n## Hull\r\n\r\nOak.\r\n\r\n## Aux\r\n\r\nDiesel.\r\n" })
  yield* repo.run(measure("docs/a.md", { themes: [{ name: "Hull", core: true }, { name: "Aux" }] }))
  yield* repo.run(applySplit("docs/a.md", { verbatim: true, commit: true }))
  const pages = ["docs/a.md", "docs/archive/a.md", "docs/wiki/aux-page.md"]
  expect(repo.git("ls-files", "--eol", ...pages).match(/i\/\S+ +w\/\S+/g)).toEqual(pages.map(() => "i/lf    w/crlf"))
  expect(repo.status()).toBe("")
})
