import { expect, it } from "vitest"
import { servedWhen } from "../support/model.js"
import { expiring, Repo, rules } from "../support/repo.js"

const finished = () =>
  new Repo({ ...rules(servedWhen("work/*.md"), expiring("s/*.md")), "work/a.md": "- [x] done\n", "s/a.md": "# A\n" })

it("sweep --fail-on goes by the model's verdicts, and leaves them stored", () => {
  const repo = finished()
  const keeping = `command:echo '{"verdicts": [{"path": "work/a.md", "action": "keep", "reason": "in use"}]}'`
  const sweeping = (...more) => repo.cli(["sweep", "--model", keeping, "--fail-on", "warning", ...more]).status
  expect([sweeping("--dry-run"), sweeping()]).toEqual([1, 0])
  expect(JSON.parse(repo.read(".cc-os/dochygiene/report.json")).entries.map(({ path }) => path)).toEqual(["s/a.md"])
})

it.each(["sweep", "calibrate"])("%s says once that the model cannot work", (name) =>
  expect(
    finished()
      .cli([name, "--model", "gpt:4"])
      .stderr.match(/Unknown kind of model/g),
  ).toHaveLength(1),
)
