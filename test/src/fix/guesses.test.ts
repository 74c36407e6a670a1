import { expect } from "@effect/vitest"
import { fix } from "../../../src/fix/fix.js"
import { Repo } from "../../support/repo.js"
import { findings } from "../../support/report.js"
import { scenario } from "../../support/scenario.js"

/** Each row is a destination, and what it becomes unless it stays. */
const links = (rows, at) => rows.map((row) => `[x](${row[at] ?? row[0]})\n`).join("")

scenario("guesses a file by its name, within one part of the repository", function* () {
  const rows = [
    ["setup.md", "../guide/setup.md"],
    ["./MIGRATION_GUIDE.md", "./migration-guide.md"],
    ["agents-at-work.md", "04-agents-at-work.md"],
    ["DOCKER.md", "deploy/docker.md"],
    ["instalation.md", "installation.md"],
    ["LICENSE", "../LICENSE"],
    ["x/notes.md", "../x/notes.md"],
    ["old/y/notes.md", "../y/notes.md"],
    ["guide/", "../guide/"],
    ["notes.md"],
    ["github.com/o/r/setup.md"],
    ["uninstallation.md"],
    ["installation.fr.md"],
    ["step-2.md"],
    ["QUICK_START.md"],
    ["gone/README.md"],
    ["hooks.md"],
    ["tuning.md"],
    ["api.md"],
    ["./x/"],
    ["out/app.js"],
  ]
  const files =
    `guide/setup.md docs/migration-guide.md docs/04-agents-at-work.md docs/deploy/docker.md docs/installation.md
    LICENSE x/notes.md y/notes.md docs/step-1.md quick-start.md guide/README.md .claude/hooks.md bench/tuning.md bench/setup.py
    archive/api.md docs/x.ts src/app.js`.split(/\s+/)
  const repo = new Repo({
    ...Object.fromEntries(files.map((path) => [path, ""])),
    ".gitignore": "out/\n",
    "docs/a.md": links(rows, 0),
  })
  expect(findings(yield* repo.check(), "broken-link")[0].fix).toBe(
    "the only file of that name; probably ../guide/setup.md",
  )
  yield* repo.run(fix({ guess: true }))
  expect(repo.read("docs/a.md")).toBe(links(rows, 1))
})

scenario("follows a section, or a document, by its text", function* () {
  const body = (word) => Array.from({ length: 8 }, (_, n) => `Then ${word} part ${word}${n} with care.`).join("\n")
  const section = (title, word = title) => `## ${title}\n\n${body(word.toLowerCase())}\n\n`
  const rows = [
    ["oars.md#carve", "wood.md#carve"],
    ["oars.md#sand", "oars.md#smoothing"],
    ["oars.md#oil", "wood.md#finish"],
    ["oars.md#stow", "#stow"],
    ["mast.md", "wood.md#mast"],
    ["keel.md", "hull.md"],
    ["oars.md#paint"],
    ["oars.md#twice"],
  ]
  const repo = new Repo({
    "README.md": links(rows, 0),
    "oars.md": `# Oars\n\n${["Carve", "Sand", "Oil", "Stow", "Paint", "Twice", "Row"].map((title) => section(title)).join("")}`,
    "mast.md": `# Mast\n\n${body("step")}\n`,
    "keel.md": `# Keel\n\n${body("lay")}\n`,
  })
  const wood = [
    section("Carve"),
    section("Finish", "oil"),
    section("Mast", "step"),
    section("Paint", "other"),
    section("Twice"),
  ]
  repo.commit({
    "README.md": `${links(rows, 0)}\n${section("Stow")}`,
    "oars.md": `# Oars\n\n${section("Smoothing", "sand")}${section("Row")}`,
    "wood.md": `# Wood\n\n${wood.join("")}`,
    "copy.md": `# Copy\n\n${section("Twice").replace(/.*twice[0-2].*\n/g, "")}`,
    "mast.md": null,
  })
  repo.write({ "keel.md": null, "hull.md": `# Hull\n\n${body("lay")}\n` })
  yield* repo.run(fix({ guess: true }))
  expect(repo.read("README.md")).toBe(`${links(rows, 1)}\n${section("Stow")}`)
})
