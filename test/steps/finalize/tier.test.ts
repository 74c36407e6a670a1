import { expect } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { validate } from "../../../steps/validate/validate.js"
import { expiring, Repo, rules } from "../../support/repo.js"
import { tiers } from "../../support/report.js"
import { scenario } from "../../support/scenario.js"

scenario("only a clean, unreferenced, published unit is auto", function* () {
  const names = ["auto", "dirty", "hidden", "staged", "named", "asks"]
  const repo = new Repo({
    ...rules(expiring("s/*.md"), expiring("s/asks.md", { always_confirm: true })),
    ...Object.fromEntries(names.map((name) => [`s/${name}.md`, name])),
    "ci.yml": "run: cat s/named.md",
  })
  repo.git("update-ref", "refs/remotes/origin/main", "HEAD")
  repo.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/main")
  repo.commit({ "s/local.md": "only here" }, 20).git("update-index", "--assume-unchanged", "s/hidden.md")
  repo.write({ "s/staged.md": "staged edit" }).git("add", "s/staged.md")
  repo.write({ "s/dirty.md": "edit", "s/hidden.md": "edit", "s/staged.md": "staged", "s/loose.md": "new" }, 10)
  const found = Object.entries(tiers(yield* repo.check()))
  expect([found.length, found.filter(([, tier]) => tier === "auto")]).toEqual([8, [["s/auto.md", "auto"]]])
})

scenario("a referrer that goes unasked does not count, and one that stays holds the whole chain", function* () {
  const files = {
    "s/a.md": "[b](b.md)",
    "s/b.md": "[a](a.md)",
    "s/x.md": "[y](y.md)",
    "s/y.md": "[z](z.md)",
    "s/z.md": "z",
    "keep.md": "[x](s/x.md)",
  }
  const { entries } = yield* new Repo({ ...rules(expiring("s/*.md")), ...files }).check()
  expect(entries.map(({ safety_tier, referenced_by }) => [safety_tier, ...referenced_by])).toEqual([
    ["auto"],
    ["auto"],
    ["confirm", "keep.md"],
    ["confirm", "s/x.md"],
    ["confirm", "s/y.md"],
  ])
})

scenario("a judged entry suggests both conventions", function* () {
  const report = yield* new Repo({
    ...rules({ glob: "w/*.md", lifetime: "delete-once-served", served_when: "shipped" }),
    "w/a.md": "- [x] a",
  }).check()
  expect(report.promotion_candidates.map(({ convention }) => convention)).toEqual([
    "archive-bucket",
    "status-frontmatter",
  ])
})

scenario("validation rejects a stray path, a wrong tier and an edit that does not fit", function* () {
  const report = yield* new Repo({ ...rules(expiring("s/*.md")), "s/a.md": "a" }).check()
  const problems = (change) =>
    Effect.map(
      Effect.flip(validate({ ...report, entries: [{ ...report.entries[0], ...change }] })),
      (error) => error.problems,
    )
  expect(yield* problems({ path: "b.md" })).toEqual(["b.md is not in the shortlist"])
  expect(yield* problems({ referenced_by: ["x"] })).toEqual(["s/a.md has the tier auto, not confirm"])
  expect(yield* problems({ op_type: "edit" })).toEqual(["s/a.md has an edit that does not fit the operation edit"])
})
