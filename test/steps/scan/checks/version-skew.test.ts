import { expect } from "@effect/vitest"
import { Repo } from "../../../support/repo.js"
import { places } from "../../../support/report.js"
import { scenario } from "../../../support/scenario.js"

scenario("warns of an exact pin of one of our packages below its version", function* () {
  const lines = [
    "npm i @o/oar@1.9.0",
    "pip install keel[x]==0.9.0",
    "cargo install mast --version 0.1.0",
    "npm i @o/oar@1.10.0 @o/oar@^1.0.0 @o/oar@1 other@0.0.1 keel@0.0.1",
    "echo @o/oar@1.0.0",
  ]
  const repo = new Repo({
    "package.json": '{"name": "@o/oar", "version": "1.10.0"}',
    "pyproject.toml": '[project]\nname = "keel"\nversion = "1.0.0"\n',
    "Cargo.toml": '[package]\nname = "mast"\nversion = "0.2.0"\n',
    "a.md": `\`\`\`sh\n${lines.join("\n")}\n\`\`\`\n`,
  })
  expect(places(yield* repo.check(), "version-skew")).toEqual([
    "a.md:2 @o/oar@1.9.0",
    "a.md:3 keel[x]==0.9.0",
    "a.md:4 mast --version 0.1.0",
  ])
})
