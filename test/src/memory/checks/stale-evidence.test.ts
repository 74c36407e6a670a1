import { expect } from "@effect/vitest"
import { page, Repo, settings } from "../../../support/repo.js"
import { scenario } from "../../../support/scenario.js"
import { CODE, entries, entry, FAILURES, found, LEARNINGS, titles } from "../support.js"

const CHECK = "stale-evidence"

scenario("names the commit that moved, removed or shortened the evidence", function* () {
  const repo = new Repo({
    "src/Moved.ts": page("moved"),
    "src/gone.rs": "fn main() {}\n",
    "data.json": "[1]",
    "src/a.ts": "line\n".repeat(9),
    [LEARNINGS]: entries({
      recased: "`src/Moved.ts:2`",
      gone: "See (src/gone.rs:1).",
      suffix: "`gone.rs`",
      "once a file": "`data.json`",
      short: "[here](../../src/a.ts#L4)",
      last: "`src/a.ts:3-40`",
      invented: "`lib/x.ex` `lib/y.cpp` `lib/z.h` `tailwind.config.ts`",
    }),
  })
  repo.commit({ "src/Moved.ts": null, "src/moved.ts": page("moved"), "src/gone.rs": null, "data.json": null, ...CODE })
  const commit = `${repo.head().slice(0, 7)} on 2020-06-01`
  expect(yield* found(CHECK, repo)).toEqual({
    last: `src/a.ts:3-40 runs past the end (3 lines, last changed in ${commit})`,
    recased: `src/Moved.ts:2 moved to src/moved.ts in ${commit}`,
    gone: `src/gone.rs:1 was deleted in ${commit}`,
    suffix: `gone.rs was deleted in ${commit}`,
    "once a file": `data.json was deleted in ${commit}`,
    short: `../../src/a.ts#L4 is past the end (3 lines, last changed in ${commit})`,
    invented: "lib/x.ex does not exist, lib/y.cpp does not exist, lib/z.h does not exist and 1 more",
  })
})

scenario("resolves aliases, workspace packages and unique suffixes, and checks their lines", function* () {
  const cited = ["@/ui/b.tsx", "@shop/money/sum.ts", "ui/b.tsx", "shop-core/lib.rs", "src\\a.ts", "app/[id]/(x)/p.ts"]
  const files = {
    ...CODE,
    "web/tsconfig.json": '\uFEFF{ "extends": ["../base"], /* and a comma */ }',
    "base.json": '{ "extends": "./base.json", "compilerOptions": { "baseUrl": "web", "paths": { "@/*": ["src/*"] } } }',
    "web/src/ui/b.tsx": "1",
    "app/[id]/(x)/p.ts": "1",
    "packages/m/package.json": '{ "name": "@shop/money" }',
    "packages/m/src/sum.ts": "1",
    "crates/c/Cargo.toml": '[package]\nname = "shop-core"',
    "crates/c/src/lib.rs": "1",
    [LEARNINGS]: cited.map((path) => entry("fine", `\`${path}:1\``) + entry(path, `\`${path}:9\``)).join(""),
  }
  expect(yield* found(CHECK, files, ({ message }) => message.includes("past the end"))).toEqual(
    Object.fromEntries(cited.map((path) => [path, true])),
  )
})

scenario("leaves alone history, placeholders, code, other codebases and ignored files", function* () {
  const files = {
    ".gitignore": "session-log.md\ndist/\n",
    "x/same.ts": "1",
    "y/same.ts": "1",
    "ai/dynamic/changelog.md": "## 2020-05-01\n\n- Removed `src/old.ts`\n",
    "ai/dynamic/interaction-log.md": entry("finished", "Status: COMPLETE", "`src/old.ts`"),
    [LEARNINGS]: entries({
      closed: "Status: wontfix\n`src/old.ts`",
      "RESOLVED long ago": "`src/old.ts`",
      placeholders: "`src/<name>.ts` `src/*.ts` `path/to/file.ts` `src/{a,b}.ts` `.d.ts`",
      code: "`this.tx.run` `engine.io` `process.env` `res.json` `Node.js` `node scripts/run.mjs`",
      elsewhere: "https://example.com/a/b.ts:3 `/etc/app.yml` `~/notes/a.md` `github.com/x/y/z.go` `../../../up.ts`",
      foreign: "In the legacy system, `src/old.ts:4` did this.",
      ignored: "`ai/dynamic/session-log.md` `dist/main.js:3`",
      several: "`same.ts:99`",
      fenced: "```\nsrc/old.ts:1\n```\n<!-- `src/old.ts` -->",
      "the word is in a path": "See src/legacy/old.ts:4",
    }),
  }
  expect(yield* titles(CHECK, files)).toEqual(["the word is in a path"])
})

scenario("is milder in the failures catalog, unless the settings choose a severity", function* () {
  const files = { [LEARNINGS]: entry("lesson", "`src/old.ts`"), [FAILURES]: entry("failure", "`src/old.ts`") }
  const grade = ({ severity, verdict }) => `${severity} ${verdict}`
  expect(yield* found(CHECK, files, grade)).toEqual({ lesson: "warning candidate", failure: "info unconfirmed" })
  expect(yield* found(CHECK, { ...files, ...settings({ checks: { [CHECK]: "error" } }) }, grade)).toEqual({
    lesson: "error candidate",
    failure: "error unconfirmed",
  })
})
