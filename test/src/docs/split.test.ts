import { expect } from "@effect/vitest"
import * as Effect from "effect/Effect"
import fc from "fast-check"
import { confirmThemes } from "../../../src/docs/interview.js"
import { applySplit } from "../../../src/docs/split/apply.js"
import { measure } from "../../../src/docs/split/measure.js"
import { validate } from "../../../src/docs/split/validate.js"
import { writeIndex } from "../../../src/docs/write-index.js"
import { undo } from "../../../src/hygiene/runs.js"
import { Repo } from "../../support/repo.js"
import { scenario } from "../../support/scenario.js"
import { warningsInto } from "../../support/warnings.js"
import { answering, brokenLinks, replying, setState, state } from "./support.js"

const FILE = "docs/Bâteau (v2), new.md"
const URL = "docs/Bâteau%20%28v2%29,%20new.md"
const BOAT = "# Boat\n\nPreface.\n\n## Hull\n\nOak.\n\n## Sails\n\nCanvas.\n\n## Mast\n\nSpruce.\n"

/** The first theme is the core. */
function* label(repo, file, themes) {
  yield* repo.run(measure(file))
  setState(repo, "labels.json", {
    themes: Object.keys(themes).map((name, at) => ({ name, gloss: "", core: at === 0 })),
    labels: Object.entries(themes).flatMap(([theme, keys]) => keys.map((key) => ({ key: `${file} :: ${key}`, theme }))),
  })
}

const handWritten = (claim) => `---\ntype: page\n---\n\n# Page\n\n${claim}\n\nMore.\n\nEnd.\n`

scenario("anchors, repeated headings, ids, definitions and CRLF all follow their sections", function* () {
  const text =
    '# T\n\n## Notes\n\n[later](#notes-1) [x](x.md)\n\n[w]: https://example.com\n[x]: x.md\n[^1]: Foot.\n\n## Notes\n\n<a id="pin"></a>[first](#notes) [web][w] [x][^1] [x][]\n'.replaceAll(
      "\n",
      "\r\n",
    )
  const repo = new Repo({
    [FILE]: text,
    "docs/x.md": "",
    "README.md": ["", "#notes", "#notes-1", "#pin", "#L5"].map((end) => `[a](${URL}${end})\n`).join(""),
  })
  yield* label(repo, FILE, { Main: ["Notes"], Rest: ["Notes #2"] })
  yield* repo.run(applySplit(FILE, { verbatim: true }))
  expect(repo.read("README.md")).toBe(
    [URL, `${URL}#notes`, "docs/wiki/rest.md#notes", "docs/wiki/rest.md#pin", `${URL.replace("/", "/archive/")}#L5`]
      .map((url) => `[a](${url})\n`)
      .join(""),
  )
  expect(repo.read("docs/wiki/rest.md")).toContain(
    "\r\n\r\n[w]: https://example.com\r\n\r\n[x]: ../x.md\r\n\r\n[^1]: Foot.\r\n",
  )
  expect(repo.read(FILE)).toContain("[later](wiki/rest.md#notes) [x](x.md)")
  expect([repo.read(FILE.replace("/", "/archive/")), yield* brokenLinks(repo)]).toEqual([text, []])
})

scenario("a verbatim split keeps every line, whatever the sections and labels", function* () {
  const line = fc.constantFrom("text", "", "### Sub", "```\n## Fenced\n```", "> ## Quoted", "  indented")
  const sections = fc.array(
    fc.tuple(fc.constantFrom("A", "B", "F1 é"), fc.array(line), fc.constantFrom("x", "y", "z")),
    { minLength: 1 },
  )
  for (const parts of fc.sample(sections, { seed: 6, numRuns: 4 })) {
    const text = `Preface\n\n${parts.map(([heading, lines], at) => [`## ${heading}`, ...lines, `last ${at}`].join("\n")).join("\n")}`
    const repo = new Repo({ "docs/a.md": text })
    yield* repo.run(measure("docs/a.md"))
    const labels = state(repo, "outline.json").records.map(({ key }, at) => ({ key, theme: parts[at][2] }))
    setState(repo, "labels.json", { themes: [{ name: "x", core: true }, { name: "y" }, { name: "z" }], labels })
    yield* repo.run(applySplit("docs/a.md", { verbatim: true }))
    const pages = ["docs/a.md", "docs/wiki/y.md", "docs/wiki/z.md"].filter(repo.exists).map((path) =>
      repo
        .read(path)
        .replace(/^---[^]*?\n# .\n\n/, "")
        .replace(/\n$/, ""),
    )
    expect(pages.join("\n").split("\n").sort()).toEqual(text.split("\n").sort())
  }
})

scenario(
  "themes with one slug, a protected slug and an existing page overwrite nothing; undo keeps the labels",
  function* () {
    const repo = new Repo({ "docs/a.md": `${BOAT}\n## Locks\n`, "docs/wiki/rig.md": "Mine.\n" })
    yield* label(repo, "docs/a.md", { Hull: ["Hull"], Rig: ["Sails"], "Rig!": ["Mast"], Security: ["Locks"] })
    const { applied } = yield* repo.run(applySplit("docs/a.md", { verbatim: true }))
    expect(applied.slice(2, 5).map(({ path }) => path)).toEqual(
      ["rig-2", "rig-3", "security-page"].map((name) => `docs/wiki/${name}.md`),
    )
    expect(yield* repo.refusal(applySplit("docs/a.md", { verbatim: true }))).toContain("already split")
    yield* repo.run(undo())
    expect(repo.status()).toBe("")
    expect((yield* repo.run(applySplit("docs/a.md", { verbatim: true }))).applied).toEqual(applied)
  },
)

scenario("with no H2 and no model, the proposal needs only an approval", function* () {
  const repo = new Repo({ "docs/a.md": "# T\n\n### One\n\n1\n\n### Two\n\n2\n", "docs/flat.md": "Just text.\n" })
  expect((yield* repo.run(measure("docs/flat.md"))).totalSections).toBe(0)
  yield* repo.run(measure("docs/a.md"))
  expect(yield* repo.refusal(applySplit("docs/a.md", { verbatim: true }))).toContain("not confirmed")
  yield* repo.run(applySplit("docs/a.md", { verbatim: true, approve: true }))
  expect([repo.read("docs/a.md"), repo.read("docs/wiki/two.md").split("---\n\n")[1]]).toEqual([
    "# T\n\n### One\n\n1\n\n",
    "### Two\n\n2\n",
  ])
})

scenario("refuses a second split, a protected name, bad labels and a changed source", function* () {
  const repo = new Repo({ "docs/a.md": BOAT, "docs/b.md": BOAT, "README.md": BOAT })
  expect(yield* repo.refusal(measure("README.md"))).toContain("protected name")
  yield* label(repo, "docs/a.md", { Hull: ["Hull", "Hull", "Keel"], Rig: ["Sails"] })
  expect(yield* repo.refusal(measure("docs/b.md"))).toContain("docs/a.md is still open")
  const message = yield* repo.run(validate({ dryRun: true }))
  expect(message).toMatchObject({
    verdict: "FAIL",
    invented: ["docs/a.md :: Keel"],
    dupes: ["docs/a.md :: Hull"],
    missing: ["docs/a.md :: Mast"],
  })
  repo.write({ "docs/a.md": `${BOAT}More.\n` })
  expect(yield* repo.refusal(applySplit("docs/a.md", { verbatim: true }))).toContain("has changed since")
  yield* repo.run(measure("docs/b.md", { restart: true }))
  expect([state(repo, "split.json").file, state(repo, "labels.previous.json").labels.length]).toEqual(["docs/b.md", 4])
})

scenario(
  "a model proposes once, assigns by key in chunks, and resumes after an error in place of a page",
  function* () {
    const text = `# Log\n\nPreface.\n\n${Array.from({ length: 45 }, (_, at) => `## Day ${at}\n\nText.\n\n`).join("")}`
    const [repo, asked] = [new Repo({ [FILE]: text, "README.md": `[a](${URL}#day-44)\n` }), []]
    let limited = true
    const model = answering(
      {
        "docs-themes": () => ({ themes: ["Late", "Early"].map((name, at) => ({ name, gloss: "g", core: at === 0 })) }),
        "docs-assign": ({ sections }) => ({
          labels: sections
            .map((each) => /<<<KEY>>>(.*)<<<END>>>/.exec(each)[1])
            .map((key) => ({ key, theme: /\d\d$/.test(key) ? "Late" : "Early" })),
        }),
        "docs-page": ({ file, theme, sections: [{ start, end }] }) => ({
          markdown: limited && theme === "Late" ? "Error 429: rate limit" : `A claim (${file}:${start}-${end}).`,
        }),
      },
      asked,
    )
    const proposed = yield* repo.run(model(measure(FILE)))
    expect(proposed.groups).toEqual([{ key: "Day #", sections: 45, lines: 180, pct: 97.8 }])
    const themes = yield* repo.run(replying("correct", "Early", ["Late"])(confirmThemes(proposed.themes)))
    yield* repo.run(model(measure(FILE, { themes })))
    const failed = yield* repo.run(model(applySplit(FILE))).pipe(Effect.flip)
    expect([failed.message.includes("cites nothing"), repo.status()]).toEqual([true, ""])
    limited = false
    yield* repo.run(model(applySplit(FILE)))
    expect(asked.map(({ tier, input }) => `${tier} ${input.theme ?? input.sections.length}`)).toEqual([
      "cheap 45",
      "cheap 20",
      "cheap 20",
      "cheap 5",
      "mid Early",
      "mid Late",
      "mid Late",
    ])
    expect(repo.read(FILE)).toBe("# Log\n\nPreface.\n\nA claim (docs/archive/Bâteau (v2), new.md:5-8).\n")
    expect([repo.read("README.md"), (yield* repo.run(validate())).verdict]).toEqual([
      "[a](docs/wiki/late.md)\n",
      "PASS",
    ])
  },
)

scenario("pages written by hand pass the gate before anything moves, and repeated failures are counted", function* () {
  const repo = new Repo({ "docs/a.md": BOAT })
  yield* label(repo, "docs/a.md", { Hull: ["Hull"], Rig: ["Sails", "Mast"] })
  repo.write({ "docs/wiki/a.md": handWritten("Oak (a.md:7). [Rig](rig.md)") })
  for (const [page, message] of [
    ["", "not a finished page"],
    ["Error: overloaded\n", "not a finished page"],
    [handWritten("(docs/a.md:11-9)"), "reversed"],
    [handWritten("(docs/a.md:9-10, 11-14)"), "not wholly inside"],
    [handWritten("(docs/b.md:9)"), "not a source"],
  ]) {
    repo.write({ "docs/wiki/rig.md": page })
    expect((yield* Effect.flip(repo.run(applySplit("docs/a.md")))).message).toContain(message)
  }
  expect([state(repo, "failures.json")["citations:docs/wiki/rig.md"].count, repo.exists("docs/archive")]).toEqual([
    3,
    false,
  ])
  repo.write({ "docs/wiki/rig.md": handWritten("[made up](nowhere.md)") })
  expect((yield* Effect.flip(repo.run(applySplit("docs/a.md")))).message).toContain("nowhere.md")
  repo.write({ "docs/wiki/rig.md": handWritten("Canvas (see docs/a.md:11). [Hull](a.md)\n\n```\n(a.md:99)\n```") })
  yield* repo.run(applySplit("docs/a.md"))
  expect(repo.read("docs/a.md")).toContain("# Page\n\nPreface.\n\n\nOak (docs/archive/a.md:7). [Rig](wiki/rig.md)")
  expect(repo.read("docs/wiki/rig.md")).toContain("Canvas (see docs/archive/a.md:11). [Hull](../a.md)")
  expect([state(repo, "failures.json"), repo.status().match(/^.[^ ].*/gm), repo.exists("docs/wiki/a.md")]).toEqual([
    {},
    null,
    false,
  ])
})

scenario("validate judges the index's anchored and encoded links, and vanished sources", function* () {
  const repo = new Repo({ "docs/a b.md": BOAT, "docs/c.md": BOAT })
  yield* repo.run(writeIndex())
  repo.commit({ "docs/c.md": null, "docs/index.md": "[a](a%20b.md#hull) [b](a%20b.md#keel) [c](c.md#hull)\n" })
  expect(yield* repo.run(validate())).toMatchObject({
    verdict: "FAIL",
    links: { bad: ["a%20b.md#keel", "c.md#hull"] },
    paths: { missingFiles: ["docs/c.md"] },
  })
  expect(repo.read("docs/log.md")).toContain("validate | FAIL, 3 failures")
})

scenario("a definition is copied out of a quotation or a list, and an example in code is not one", function* () {
  const repo = new Repo({
    "docs/a.md":
      "# T\n\n## A\n\n[r] [m] [n]\n\n```\n[r]: code\n```\n\n## B\n\n[r]: r.md\n\n> [m]: m.md\n\n- [n]: n.md\n\n[m]\n",
  })
  yield* label(repo, "docs/a.md", { A: ["A"], B: ["B"] })
  yield* repo.run(applySplit("docs/a.md", { verbatim: true }))
  expect(repo.read("docs/a.md")).toContain("```\n\n[r]: r.md\n\n[m]: m.md\n\n[n]: n.md\n")
  expect(repo.read("docs/wiki/b.md").match(/\[m\]:/g)).toHaveLength(1)
})

scenario("themes named after headings need no model, and the sections left over are counted", function* () {
  const [repo, said] = [new Repo({ "docs/a.md": BOAT }), []]
  const themes = [{ name: "hull", core: true }, { name: "Sails" }]
  yield* repo.run(measure("docs/a.md", { themes }).pipe(warningsInto(said)))
  expect(said.join()).toContain("1 section has no theme yet")
  yield* repo.run(measure("docs/a.md", { themes: [...themes, { name: "Mast" }] }))
  yield* repo.run(applySplit("docs/a.md", { verbatim: true }))
  expect(repo.read("docs/wiki/mast.md")).toContain("Spruce.")
})

scenario("split-apply names the cause when there is no heading to split at", function* () {
  const repo = new Repo({ "docs/a.md": "# T\n\nText.\n" })
  yield* repo.run(measure("docs/a.md"))
  expect(yield* repo.refusal(applySplit("docs/a.md", { verbatim: true, approve: true }))).toContain("no heading")
})

scenario("validate passes after a split is undone", function* () {
  const repo = new Repo({ "docs/a.md": BOAT })
  yield* label(repo, "docs/a.md", { Hull: ["Hull"], Rig: ["Sails", "Mast"] })
  yield* repo.run(applySplit("docs/a.md", { verbatim: true }))
  yield* repo.run(undo())
  expect(yield* repo.run(validate())).toMatchObject({ verdict: "PASS", sections: 3 })
})

scenario("a warning names what the commit command would leave behind", function* () {
  const [repo, said] = [new Repo({ "docs/a.md": BOAT }).write({ "docs/new.md": BOAT }), []]
  yield* repo.run(writeIndex().pipe(warningsInto(said)))
  expect(said).toEqual([expect.stringMatching(/add it too: docs\/new.md\.$/)])
})
