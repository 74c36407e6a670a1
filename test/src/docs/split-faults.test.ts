import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { applySplit } from "../../../src/docs/split/apply.js"
import { measure } from "../../../src/docs/split/measure.js"
import { Repo } from "../../support/repo.js"
import { scenario } from "../../support/scenario.js"
import { warningsInto } from "../../support/warnings.js"
import { STATE, state } from "./support.js"

const FILE = "docs/a.md"
const SOURCE = "# Boat\n\n## Hull\n\n[h](#keel)\n\n## Rig\n\n[g](gone.md) [x](x.md#no) [y](x.md) (docs/a.md:900)\n"
const THEMES = [{ name: "Hull", core: true }, { name: "Rig" }]
const page = (text) => `---\ntype: page\n---\n\n# Page\n\n${text}\n\nMore.\n\nEnd.\n`

scenario("links that the source had broken are named as its own, before and after a split", function* () {
  const [repo, said] = [new Repo({ [FILE]: SOURCE, "docs/x.md": "# X\n" }), []]
  yield* repo.run(
    warningsInto(said)(Effect.all([measure(FILE, { themes: THEMES }), applySplit(FILE, { verbatim: true })])),
  )
  expect(said).toEqual([
    "docs/a.md already has 3 broken links, which a split would copy: #keel (line 5), gone.md (line 9), x.md#no (line 9).",
    "3 links were already broken in docs/a.md: #keel in docs/a.md, ../gone.md in docs/wiki/rig.md, ../x.md#no in docs/wiki/rig.md. To list them: dochygiene check",
  ])
})

scenario(
  "a written page is refused only for faults of its own, even under a name that the source had broken",
  function* () {
    const repo = new Repo({ [FILE]: SOURCE, "docs/x.md": "# X\n" })
    yield* repo.run(measure(FILE, { themes: THEMES }))
    const copied = "[g](gone.md) [g](../gone.md) [x](../x.md#no) (docs/a.md:900) (docs/a.md:9)"
    repo.write({
      "docs/wiki/a.md": page("(docs/a.md:5)"),
      "docs/wiki/rig.md": page(`${copied} [new](old/gone.md) (docs/a.md:901)`),
    })
    yield* Effect.flip(repo.run(applySplit(FILE)))
    expect(state(repo, "validate.json")).toMatchObject({
      links: { bad: ["old/gone.md in docs/wiki/rig.md"] },
      citations: { violations: [{ cite: "docs/a.md:901" }] },
    })
    yield* repo.write({ "docs/wiki/rig.md": page(copied) }).run(applySplit(FILE))
    expect(repo.read("docs/archive/a.md")).toBe(SOURCE)
  },
)

scenario("validate takes an outline and labels from anywhere", function* () {
  const repo = new Repo({ [FILE]: SOURCE })
  yield* repo.run(measure(FILE, { themes: THEMES }))
  const [{ themes, labels }, outside] = [state(repo, "split.json"), join(repo.outside, "labels.json")]
  writeFileSync(outside, `\uFEFF${JSON.stringify({ themes, labels: labels.slice(0, 1) })}`)
  repo.write({ "hull.json": JSON.stringify({ records: state(repo, "outline.json").records.slice(0, 1) }) })
  const run = (...files) => repo.cli(["docs", "validate", ...files, "--dry-run"])
  expect([
    run(`${STATE}/outline.json`, outside),
    run("hull.json", "../labels.json"),
    run("hull.json", "no.json"),
  ]).toMatchObject([
    { status: 1, stdout: expect.stringContaining('"docs/a.md :: Rig" has no theme') },
    { status: 0, stdout: expect.stringContaining("PASS. 4 of 4 lines") },
    { status: 2, stderr: expect.stringContaining("There is no no.json") },
  ])
})
