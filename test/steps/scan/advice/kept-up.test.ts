import { expect } from "@effect/vitest"
import { Repo } from "../../../support/repo.js"
import { findings } from "../../../support/report.js"
import { scenario } from "../../../support/scenario.js"

const CLAIM = "Open `src/keel.js`, and set `OAR_LENGTH`.\n"
const CODE = { "src/keel.js": "process.env.OAR_LENGTH\n", "out/logs/a.txt": "a\n", "src/main.js": "0\n" }
const LOSS = { "src/keel.js": null, "out/logs/a.txt": null }

const warned = (report) => [
  ...new Set(
    [...findings(report, "missing-path"), ...findings(report, "missing-name")].flatMap(({ path, severity }) =>
      severity === "warning" ? path : [],
    ),
  ),
]

scenario("a document with some look of a record is warned of only if it is kept up", function* () {
  const design = `# Keel design guide\n\n${CLAIM}`
  const repo = new Repo({ ...CODE, "once.md": design, "often.md": design, "plain.md": CLAIM, "README.md": design }, 90)
    .commit({ "often.md": `${design}\nMore.\n` }, 60)
    .commit({ "often.md": `${design}\nYet more.\n` }, 50)
    .commit(LOSS, 1)
  const report = yield* repo.check()
  expect(warned(report)).toEqual(["README.md", "often.md", "plain.md"])
  expect(findings(report, "missing-name").find(({ path }) => path === "once.md").severity).toBe("info")
})

scenario("a skill that came after the loss speaks of some other project", function* () {
  const repo = new Repo({ ...CODE, ".claude/skills/ours/SKILL.md": CLAIM }, 90)
    .commit(LOSS, 60)
    .commit({ ".claude/skills/theirs/SKILL.md": CLAIM }, 1)
  expect(warned(yield* repo.check())).toEqual([".claude/skills/ours/SKILL.md"])
})

scenario("a line claims nothing if it is dated, tells of the past, or names a folder for output", function* () {
  const repo = new Repo({
    ...CODE,
    "a.md": `# Boat\n\n## Details (Feb 16, 2020)\n\n${CLAIM}`,
    "b.md": `As seen in PR #34: ${CLAIM}`,
    "c.md": "Файл `src/keel.js` удалён.\n",
    "f.md": "The boat does not require `src/keel.js`.\n\n- [x] Paint `src/keel.js`\n",
    "d.md": "Save the results in `out/logs/`.\n",
    "e.md": "The logs are in `out/logs/`.\n",
  }).commit(LOSS)
  expect(warned(yield* repo.check())).toEqual(["e.md"])
})

scenario("an example's call is a claim where it names the package", function* () {
  const repo = new Repo({
    "oars/a.go": "func CarveOar() {}\n",
    "ours.md": "```go\noars.CarveOar()\n```\n",
    "theirs.md": "```go\nwood.CarveOar()\n```\n",
  }).commit({ "oars/a.go": "func Row() {}\n" })
  expect(warned(yield* repo.check())).toEqual(["ours.md"])
})

scenario("a dated analysis, an agent's note and a library's Makefile give no warning", function* () {
  const dated = `# Conventions\n\n**Analysis Date:** 2020-01-04\n\n${CLAIM}`
  const repo = new Repo({
    ...CODE,
    ".planning/codebase/CONVENTIONS.md": dated,
    ".serena/memories/a.md": dated,
    "lib/rope/Makefile": "splice:\n\ttrue\n",
    "README.md": "Run `make splice`.\n",
    "lib/rope/README.md": "Run `make splice`.\n",
  }).commit({ ...LOSS, "lib/rope/Makefile": "coil:\n\ttrue\n" })
  expect(warned(yield* repo.check())).toEqual(["lib/rope/README.md"])
})
