import { expect, it } from "vitest"
import { expiring, page, Repo, rules } from "../support/repo.js"

const repository = () =>
  new Repo(
    {
      ...rules(expiring("logs/*.md")),
      "README.md": "Set `OAR_LENGTH`.\n",
      "logs/monday.md": page("Monday"),
      "src/oar.js": "process.env.OAR_LENGTH\n",
    },
    200,
  ).commit({ "src/oar.js": "export {}\n" }, 100)

const verdicts = (repo, ...flags) => {
  const { shortlist, entries } = JSON.parse(repo.cli(["check", "--format", "json", ...flags]).stdout)
  return [
    shortlist.flatMap(({ signals }) => signals.map(({ check }) => check)),
    entries.map((each) => each.safety_tier),
  ]
}

it.each(["html", "json", "sarif"])("a report saved as %s neither defines a name nor holds a document", (format) => {
  const repo = repository()
  repo.write({
    [`report.${format === "sarif" ? "sarif.json" : format}`]: repo.cli(["check", "--format", format]).stdout,
  })
  expect(verdicts(repo)).toEqual([["missing-name", "lifecycle"], ["auto"]])
})

it("the baseline does not bring back a name that it accepts", () => {
  const repo = repository()
  repo.cli(["init", "baseline"])
  expect(repo.read(".dochygiene-baseline.json")).toContain("OAR_LENGTH")
  expect(verdicts(repo, "--no-baseline")[0]).toContain("missing-name")
  expect(repo.cli(["check"]).stdout).not.toContain("Fixed since")
})
