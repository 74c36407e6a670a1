import { expect } from "@effect/vitest"
import { expiring, Repo, rules } from "../../../support/repo.js"
import { states } from "../../../support/report.js"
import { scenario } from "../../../support/scenario.js"

const plans = (more = {}) =>
  rules({ glob: "work/*", lifetime: "delete-once-served", served_when: "it has shipped", max_age_days: 30, ...more })

scenario("retention ranks under each parent, and an untracked unit displaces no tracked one", function* () {
  const repo = new Repo({
    ...rules(expiring("p/*/*.md", { retain_recent: 1 })),
    "p/x/1.md": "1",
    "p/x/2.md": "2",
    "p/y/1.md": "3",
  })
  repo.write({ "p/y/2.md": "4" }).write({ "p/y/0.md": "5" }, 2)
  expect(states(yield* repo.check())).toEqual({
    "p/x/1.md": "expired",
    "p/x/2.md": "retained",
    "p/y/0.md": "young",
    "p/y/1.md": "retained",
    "p/y/2.md": "retained",
  })
})

scenario("a plan's own account decides between claimed, idle, stalled and open", function* () {
  const half = "- [x] a\n- [ ] b\n"
  const repo = new Repo(
    { ...plans(), "work/stalled.md": half, "work/wanted.md": half, "README.md": "See work/wanted.md.\n" },
    200,
  )
  repo.commit(
    {
      "work/ticked.md": "- [x] a\n",
      "work/closed.md": "Status: ✅ Shipped\n",
      "work/made.md": "- Create: `README.md`\n- [ ] a\n",
      "work/unmade.md": "- Create: `new.ts`\n",
      "work/vetoed.md": "Status: draft\n\n- [x] a\n",
      "work/qualified.md": "Status: Done, tests pending\n",
      "work/started.md": "- [-] a\n",
      "work/cursor.md": "---\ntodos:\n  - status: completed\n  - status: cancelled\n---\n",
    },
    60,
  )
  repo.commit({ "work/fresh.md": "- [x] a\n" }, 2)
  const report = yield* repo.check()
  expect(Object.fromEntries(Object.entries(states(report)).map(([path, state]) => [path.slice(5, -3), state]))).toEqual(
    {
      stalled: "stalled",
      wanted: "open",
      ticked: "claimed",
      closed: "claimed",
      made: "claimed",
      unmade: "idle",
      vetoed: "open",
      qualified: "open",
      started: "open",
      cursor: "claimed",
      fresh: "open",
    },
  )
  expect(report.entries.find(({ path }) => path === "work/stalled.md").reason).toBe(
    "left unfinished: 1 of 2 tasks ticked; untouched for 200 days",
  )
})

scenario("a spec folder's checklists do not count as work done", function* () {
  const repo = new Repo({
    ...plans({ glob: "work/*/", max_age_days: 99 }),
    "work/a/checklists/spec.md": "- [x] clear\n",
  })
  expect(states(yield* repo.check())).toEqual({ "work/a": "open" })
})

scenario("a name is literal in served_when_path, and two copies do not prove each other", function* () {
  const proven = (glob, served_when_path) => ({ glob, lifetime: "delete-once-served", served_when_path })
  const files = { "w/[ab].md": "", "w/c.md": "", "done/a.md": "", "done/c.md": "", "x/1/p.md": "", "x/2/p.md": "" }
  const report = yield* new Repo({
    ...rules(proven("w/*.md", "done/{name}"), proven("x/*/*.md", "x/*/{name}")),
    ...files,
  }).check()
  expect(states(report)).toEqual({ "w/[ab].md": "open", "w/c.md": "served", "x/1/p.md": "open", "x/2/p.md": "open" })
})

scenario("age runs from the merge, from an edit on disk, and from a removal inside a directory", function* () {
  const repo = new Repo({
    ...rules(expiring("s/*.md"), expiring("runs/*/")),
    "s/edited.md": "a",
    "runs/a/1": "1",
    "runs/a/2": "2",
    "runs/b/1": "1",
  })
  repo.git("switch", "-qc", "side")
  repo.commit({ "s/merged.md": "b" }, 20).git("switch", "-q", "main")
  repo.gitAt(1, "merge", "-q", "--no-ff", "-m", "merge", "side")
  repo.commit({ "runs/a/2": null }, 1).write({ "s/edited.md": "edited" })
  expect(states(yield* repo.check())).toEqual({
    "runs/a": "young",
    "runs/b": "expired",
    "s/edited.md": "young",
    "s/merged.md": "young",
  })
})
