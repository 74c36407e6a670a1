import { expect } from "@effect/vitest"
import { chooseOversized } from "../../../src/docs/interview.js"
import { discover } from "../../../src/docs/reorg/discover.js"
import { splitInTurn } from "../../../src/docs/split/in-turn.js"
import { measure } from "../../../src/docs/split/measure.js"
import { shapeToConfirm, tableToApprove } from "../../../src/reporters/docs.js"
import { Repo } from "../../support/repo.js"
import { scenario } from "../../support/scenario.js"
import { replying, state } from "./support.js"

const FILES = ["docs/a.md", "docs/b.md", "docs/c.md"]
const sample = () =>
  new Repo(
    Object.fromEntries(
      FILES.map((path) => [path, `# ${path}\n\n## Hull\n\nOak.\n\n## Rig\n\nCanvas.\n\n## Mast\n\nFir.\n`]),
    ),
  )

scenario("a person may split any, all or none", function* () {
  const [repo, long] = [new Repo(), FILES.map((path) => ({ path, lines: 600 }))]
  for (const [replies, chosen] of [
    [["none"], []],
    [[undefined], []],
    [["all"], FILES],
    [["some", ["docs/b.md"]], ["docs/b.md"]],
  ])
    expect(yield* repo.run(replying(...replies)(chooseOversized(long)))).toEqual(chosen)
})

scenario("each is finished or passed over before the next, and a dropped theme stays on the main page", function* () {
  const repo = sample()
  const person = replying("confirm", "abort", "correct", "Hull", ["Rig"])
  const { made, left } = yield* repo.run(person(splitInTurn(FILES, {}, String)))
  expect([made.length, left, repo.exists("docs/archive/b.md")]).toEqual([2, ["docs/b.md"], false])
  expect(repo.read("docs/c.md").match(/^## .*/gm)).toEqual(["## Hull", "## Mast"])
})

scenario("a split that was open before is never given up", function* () {
  const repo = sample()
  yield* repo.run(measure("docs/a.md"))
  const { left } = yield* repo.run(replying("abort", "confirm", "confirm")(splitInTurn(FILES, {}, String)))
  expect([left, state(repo, "split.json").file]).toEqual([FILES, "docs/a.md"])
})

scenario("what stands above a question has no colour codes, which the log would spell out", function* () {
  const [repo, view] = [sample(), { colour: true, verbose: false }]
  const [{ table }, measured] = [yield* repo.run(discover()), yield* repo.run(measure("docs/a.md"))]
  const shown = tableToApprove(view)(table) + shapeToConfirm(view)(measured)
  expect(["docs/product/a.md", "Mast", "\u001b"].map((text) => shown.includes(text))).toEqual([true, true, false])
})
