import { expect } from "@effect/vitest"
import { runCheck } from "../../../../src/hygiene/run-check.js"
import { Repo } from "../../../support/repo.js"
import { findings, places } from "../../../support/report.js"
import { scenario } from "../../../support/scenario.js"

const code = (variable, more = "") => `export const length = process.env.${variable}\n${more}`
const OLD = code("OAR_LENGTH", 'export function carveOar() {}\ncli.command("launch").option("--dry-dock")\n')
const boat = (documents) =>
  new Repo({
    "package.json": JSON.stringify({ name: "boat", bin: { boat: "src/a.js" } }),
    Makefile: "varnish:\n\ttrue\n",
    "src/a.js": OLD,
    ...documents,
  })
const removed = { "src/a.js": code("OAR_SIZE"), Makefile: "sand:\n\ttrue\n" }

scenario("names what the code no longer has, with the commit and the successor", function* () {
  const text = "Set `OAR_LENGTH`.\n\nCall `carveOar()`.\n\n```sh\nmake varnish\nboat launch --dry-dock\n```\n"
  const repo = boat({ "AGENTS.md": text }).commit(removed)
  const report = yield* repo.check()
  expect(places(report, "missing-name")).toEqual(
    ["1 OAR_LENGTH", "3 carveOar", "6 varnish", "7 launch", "7 --dry-dock"].map((place) => `AGENTS.md:${place}`),
  )
  expect(findings(report, "missing-name")[0].fix).toMatch(new RegExp(`${repo.head().slice(0, 7)}.*now OAR_SIZE\\?`))
  expect(report.entries).toMatchObject([{ path: "AGENTS.md", op_type: "edit", safety_tier: "confirm" }])
})

scenario("stays quiet about the past, an example's own names, output and other tools", function* () {
  const repo = boat({
    "past.md": "`OAR_LENGTH` was removed in 2.0.\n",
    "version.md": "# Boat\n\n## v1.4\n\nSet `OAR_LENGTH`.\n",
    "example.md": "```js\nfunction carveOar() {}\ncarveOar()\n```\n",
    "output.md": "```\nerror: OAR_LENGTH is unset\n```\n",
    "other.md": "Run `ship launch --dry-dock`, with `NEVER_OURS`.\n",
    "CHANGELOG.md": "Set `OAR_LENGTH`.\n",
    "bips/bip-3.md": "---\nStatus: Implemented\n---\n# Oars\n\nAdd `carveOar()`.\n",
    "script.md": "Run `tools/dock.sh launch`.\n",
    "tools/dock.sh": "case $1 in\n  launch) true ;;\nesac\n",
    "named.md": "Call `carveOar`:\n\n```js\ncarveOar()\n```\n",
    "reference.md": "```js\ncarveOar()\n```\n",
  }).commit(removed)
  expect(findings(yield* repo.check(), "missing-name").map(({ path, severity }) => `${path} ${severity}`)).toEqual([
    "named.md warning",
    "named.md warning",
    "reference.md info",
  ])
})

scenario("finds a name that lived only between two commits of one day, long ago", function* () {
  const repo = boat({ "README.md": "Call `stepMast()`.\n" })
  repo.commit({ "src/a.js": `${OLD}function stepMast() {\n${"  hoist()\n".repeat(80)}}\n` }, 20)
  repo.commit({ "src/a.js": OLD }, 20)
  for (let n = 0; n < 31; n++) repo.git("commit", "-q", "--allow-empty", "-m", "more")
  expect(places(yield* repo.check(), "missing-name")).toEqual(["README.md:1 stepMast"])
})

scenario("names the document that a staged change to the code makes false", function* () {
  const repo = boat({ "README.md": "# Boat\n\nSet `OAR_LENGTH`, and run `make varnish`.\n" })
  repo.commit({ Makefile: removed.Makefile }).write({ "src/a.js": removed["src/a.js"] })
  const staged = () => repo.run(runCheck({ staged: true }))
  expect(places(yield* staged(), "missing-name")).toEqual([])
  repo.git("add", "-A")
  expect(places(yield* staged(), "missing-name")).toEqual(["README.md:3 OAR_LENGTH"])
})

scenario("says that a shallow or partial clone knows less, and fetches nothing", function* () {
  const repo = boat({ "README.md": "Set `OAR_LENGTH`.\n" }).commit(removed)
  repo.git("config", "uploadpack.allowFilter", "true")
  for (const [name, flag, said] of [
    ["shallow", "--depth=1", /shallow/],
    ["partial", "--filter=blob:none", /could not be read/],
  ]) {
    repo.git("clone", "-q", flag, `file://${repo.dir}`, `../${name}`)
    const clone = repo.sibling(name)
    const objects = clone.git("count-objects", "-v")
    const report = yield* clone.check()
    expect(places(report, "missing-name")).toEqual([])
    expect(report.coverage.find(({ check }) => check === "missing-name").detail).toMatch(said)
    expect(clone.git("count-objects", "-v")).toBe(objects)
  }
})

scenario("tells a prohibition, an example of style and a dependency's name from a claim", function* () {
  const repo = boat({
    "claims.md": [
      "`OAR_LENGTH` is used to size the oar.",
      "Row instead of sailing.\n## Before you commit\n- Run `make -j4 sand varnish`",
    ].join("\n\n\n"),
    "forbidden.md": "- No `carveOar()` here\n- Don't call `carveOar`\n",
    "style.md": "```js\n// GOOD: one call\n\n\ncarveOar()\n```\n",
    "theirs.md": "| `carveOar` | `oar-kit` |\n",
  }).commit({ ...removed, "package.json": JSON.stringify({ dependencies: { "oar-kit": "1" } }) })
  expect(places(yield* repo.check(), "missing-name")).toEqual(["claims.md:1 OAR_LENGTH", "claims.md:6 varnish"])
})

scenario("a subcommand is still there behind a help text that looks like its enum's end", function* () {
  const cli = (help) => `#[derive(Subcommand)]\nenum Commands {\n${help}    Merge { to: String },\n}\n`
  const repo = new Repo({
    "Cargo.toml": '[package]\nname = "wt"\n',
    "src/cli.rs": cli(""),
    "README.md": "`wt merge`\n",
  })
  repo.commit({ "src/cli.rs": cli('    #[command(about = r"{\n}\n")]\n') })
  expect(places(yield* repo.check(), "missing-name")).toEqual([])
})

scenario("a name is judged alike whatever other documents name, and no document is code", function* () {
  const repo = boat({ "a.md": "Pass `--dry-dock`, and set `OAR_LENGTH`.\n" }).commit({
    "src/a.js": 'cli.option("--dry-dock-mode")\n',
  })
  const alone = places(yield* repo.check(), "missing-name")
  repo.commit({ "b.md": "Pass `--dry-dock-mode`.\n", "Dockerfile.md": "OAR_LENGTH\n" })
  expect([alone, places(yield* repo.check(), "missing-name")]).toEqual([["a.md:1 OAR_LENGTH"], ["a.md:1 OAR_LENGTH"]])
})

scenario("a subcommand that a formatter has put on a line of its own is still there", function* () {
  const repo = boat({ "a.md": "Run `boat launch`.\n" }).commit({
    "src/a.js": 'cli.command(\n  "launch [dock]",\n  "Puts it in the water",\n)\n',
  })
  expect(places(yield* repo.check(), "missing-name")).toEqual([])
})
