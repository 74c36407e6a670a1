import * as fs from "node:fs"
import { join } from "node:path"
import { expect } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { Prompt } from "../../../services/prompt/prompt.js"
import { withVault } from "../../../src/cli/model.js"
import { clean, sweep } from "../../../src/hygiene/clean.js"
import { runCheck as check } from "../../../src/hygiene/run-check.js"
import { undo } from "../../../src/hygiene/runs.js"
import { servedWhen, standIn, verdicts } from "../../support/model.js"
import { expiring, Repo, rules } from "../../support/repo.js"
import { applied, places, reasons } from "../../support/report.js"
import { scenario } from "../../support/scenario.js"

const ALL = { confirm: ["**"] }
const plans = (more = {}) =>
  new Repo({
    ...rules(servedWhen("work/*.md"), servedWhen("runs/*/")),
    "src/oar.js": "",
    "work/a.md": "# A\n",
    ...more,
  })
const to = (target) => ({ action: "extract-then-delete", target })
const extracting = (byPath, extract = () => ({ markdown: "Ash.\n" })) =>
  standIn({ classify: verdicts(byPath), extract })

scenario("a file and a directory go into one target, with links rebased, in one commit", function* () {
  const repo = plans({
    "work/a.md": "[oar](../src/oar.js), [run](../runs/r/deep/b.md), [gone](nowhere.md)\n",
    "runs/r/deep/b.md": "[oar](../../../src/oar.js)\n",
    "runs/r/data.bin": "RAW",
    "docs/deep/wood.md": "\uFEFF# Wood\r\nOak",
  })
  const [base, before] = [repo.head(), repo.state()]
  const target = to("docs/deep/wood.md")
  const model = extracting({ "work/a.md": target, "runs/r": target }, ({ text }) => ({
    markdown: text.replace(/^\[file.*\n/, ""),
  }))
  expect(applied(yield* repo.run(model.on(sweep(ALL))))).toEqual(["runs/r", "work/a.md"])
  expect(repo.read("docs/deep/wood.md").split("\r\n").filter(Boolean)).toEqual([
    "\uFEFF# Wood",
    "Oak",
    "[oar](../../src/oar.js)",
    `Extracted from runs/r, as of commit ${base}.`,
    "[oar](../../src/oar.js), run, gone",
    `Extracted from work/a.md, as of commit ${base}.`,
  ])
  expect([
    JSON.stringify(model.requests).includes("RAW"),
    repo.git("rev-parse", "HEAD^").trim(),
    repo.status(),
  ]).toEqual([false, base, ""])
  expect(places(yield* repo.check(), "broken-link", "missing-path")).toEqual([])
  yield* repo.run(undo())
  expect(repo.state()).toEqual(before)
})

scenario("a rule's extract reads the whole source, and needs a model", function* () {
  const text = "Words.\n\n".repeat(2000)
  const repo = new Repo({ ...rules(expiring("s/*.md", { extract: true })), "s/a.md": text })
  expect(reasons(yield* repo.run(sweep()))).toEqual({ "s/a.md": "extraction-failed" })
  const model = extracting({})
  yield* repo.run(model.on(sweep()))
  expect([model.requests.map(({ input }) => input.text), repo.read("docs/extracted/a.md")]).toEqual([
    [text],
    expect.stringMatching(/^Ash\./),
  ])
})

scenario("a target that may not be written is dropped at check", function* () {
  const targets = [
    "../x.md",
    "/docs/x.md",
    "src/oar.js",
    "README.md",
    "docs/archive/x.md",
    "docs/CHANGELOG.md",
    "docs/../x.md",
    `docs/${"é".repeat(130)}.md`,
    "docs/new.md/x.md",
    "docs/WOOD.md",
  ]
  const repo = plans({
    "docs/wood.md": "# Wood\n",
    ...Object.fromEntries(targets.map((_, at) => [`work/${at}.md`, `- [x] ${at}\n`])),
  })
  const model = extracting(Object.fromEntries(targets.map((target, at) => [`work/${at}.md`, to(target)])))
  const { entries, warnings } = yield* repo.run(model.on(check()))
  expect([entries, warnings.filter((warning) => warning.includes("is dropped")).length]).toEqual([[], targets.length])
})

scenario(
  "a dirty or ignored target, or a failing model, keeps the source, and a symlinked CLAUDE.md is followed",
  function* () {
    const files = {
      "work/b.md": "# B\n",
      "work/c.md": "# C\n",
      "work/d.md": "# D\n",
      "docs/x.md": "",
      ".gitignore": "docs/y.md\n",
    }
    const repo = plans({ ...files, "AGENTS.md": "# Rules\n", "CLAUDE.md": { link: "AGENTS.md" } }).write({
      "docs/x.md": "mine",
    })
    const model = extracting(
      { "work/a.md": to("docs/x.md"), "work/b.md": to("docs/y.md"), "work/c.md": to(), "work/d.md": to("CLAUDE.md") },
      ({ path }) => (path === "work/c.md" ? new Error("down") : { markdown: "Ash." }),
    )
    const outcome = yield* repo.run(model.on(sweep(ALL)))
    expect([applied(outcome), Object.values(reasons(outcome))]).toEqual([
      ["work/d.md"],
      Array(3).fill("extraction-failed"),
    ])
    expect([repo.status(), repo.read("AGENTS.md")]).toEqual([
      " M docs/x.md\n",
      expect.stringMatching(/^# Rules\n\nAsh\.\n/),
    ])
  },
)

scenario("a note overwrites nothing, and stays only if its source goes", function* () {
  const repo = plans()
  const vault = join(repo.outside, "vault")
  const model = extracting({ "work/a.md": { action: "extract-then-delete", destination: "cross-repo" } }, () => ({
    markdown: "[Oars](../src/oar.js)",
  }))
  const run = (more) => withVault({ vault })(model.on(sweep({ ...ALL, ...more })))
  expect((yield* repo.run(run())).skipped).toMatchObject([{ detail: expect.stringContaining("is not a folder") }])
  fs.mkdirSync(vault)
  fs.writeFileSync(join(vault, "2020-06-01-a.md"), "mine")
  yield* repo.run(run({ dryRun: true }))
  repo.git("checkout", "-q", "--detach")
  yield* repo.refusal(run())
  expect(fs.readdirSync(vault)).toEqual(["2020-06-01-a.md"])
  repo.git("checkout", "-q", "main")
  yield* repo.run(run())
  yield* repo.run(undo())
  expect([repo.read("../vault/2020-06-01-a.md"), repo.read("../vault/2020-06-01-a-2.md")]).toEqual([
    "mine",
    expect.stringMatching(/^Oars\n\nExtracted from work\/a\.md in repo, as of commit/),
  ])
})

scenario("a rewrite is shown as a diff, and refused if it is empty, breaks a link or is declined", function* () {
  const repo = new Repo({ "README.md": "[use](guide.md#use)\n", "guide.md": "# Use\r\n\r\n[x](gone.md)\r\n" })
  const writing = (markdown) =>
    standIn({ classify: verdicts({ "guide.md": "rewrite" }), rewrite: () => ({ markdown }) }).on
  yield* repo.run(writing("")(check()))
  for (const [markdown, detail] of [
    [" \n", "the model's answer is empty"],
    ["# Use\n\n[y](new.md)\n", "the new text breaks new.md in guide.md"],
    ["# Usage\n", "the new text breaks guide.md#use in README.md"],
  ])
    expect((yield* repo.run(writing(markdown)(clean(ALL)))).skipped).toEqual([
      { path: "guide.md", reason: "rewrite-failed", detail },
    ])

  const good = writing("# Use\n\nRow.\n")
  const answers = ["apply", "no"]
  const person = {
    interactive: true,
    screen: ({ press }, start) => Effect.succeed(press(start, "a", { columns: 80, rows: 24 })),
    choose: () => Effect.succeed(answers.shift()),
  }
  expect(reasons(yield* repo.run(Effect.provideService(good(clean()), Prompt, person)))).toEqual({
    "guide.md": "rewrite-failed",
  })
  expect((yield* repo.run(good(clean({ ...ALL, dryRun: true })))).diffs[0].diff).toContain("+Row.")
  yield* repo.run(good(clean(ALL)))
  expect([repo.read("guide.md"), repo.status()]).toEqual(["# Use\r\n\r\nRow.\r\n", ""])
})

scenario("an extract keeps the definitions that it uses, and may not leave a fence open", function* () {
  const repo = plans({
    "work/a.md": "[oar][O], [ash], [other]\n\n[o]: ../src/oar.js\n[ash]: https://ash.example\n[other]: b.md\n",
    "work/b.md": "# B\n",
  })
  const model = extracting({ "work/a.md": to(), "work/b.md": to() }, ({ path }) => ({
    markdown: path === "work/a.md" ? "[oar][O], [ash]" : "```sh\nrow",
  }))
  expect(reasons(yield* repo.run(model.on(sweep(ALL))))).toEqual({ "work/b.md": "extraction-failed" })
  expect(repo.read("docs/extracted/a.md").split("\nExtracted")[0]).toBe(
    "[oar][O], [ash]\n\n[o]: ../../src/oar.js\n[ash]: https://ash.example\n",
  )
})
