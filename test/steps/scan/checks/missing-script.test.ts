import { expect } from "@effect/vitest"
import { Repo } from "../../../support/repo.js"
import { findings, places } from "../../../support/report.js"
import { scenario } from "../../../support/scenario.js"

const manifest = (...scripts) => JSON.stringify({ scripts: Object.fromEntries(scripts.map((name) => [name, "true"])) })

scenario("warns of a script that was there and that no package has now", function* () {
  const text = "`npm run serve`\n`pnpm serve`\n`yarn install`\n`npm run moved`\n`npm run yours`\n`npm test`\n"
  const repo = new Repo({ "package.json": manifest("serve", "moved", "install", "test") })
  const report = yield* repo
    .commit({ "package.json": manifest(), "web/package.json": manifest("moved"), "a.md": text, "CHANGELOG.md": text })
    .check()
  expect(places(report, "missing-script")).toEqual(["a.md:1 serve", "a.md:2 serve", "a.md:6 test"])
  expect(findings(report, "missing-script")[0].fix).toContain(repo.head().slice(0, 7))
})
