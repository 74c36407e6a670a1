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

scenario("warns of a runtime that the manifest does not allow, where it is asked for", function* () {
  const text = [
    "Requires Node.js 18+.",
    "Requires Node.js 20 or later.",
    "You need Python 3.9 or newer.",
    "The install doesn't work before Go 1.18+.",
  ].join("\n\n")
  const repo = new Repo({
    "package.json": JSON.stringify({ engines: { node: "^20.19 || >=22" } }),
    "pyproject.toml": '[project]\nrequires-python = ">=3.10,<4"\n',
    "go.mod": "module boat\n\ngo 1.22\n",
    "README.md": text,
  })
  expect(places(yield* repo.check(), "version-skew")).toEqual([
    "README.md:1 Node.js 18+",
    "README.md:5 Python 3.9 or newer",
  ])
})

scenario(
  "spares a pin in a section on that version, and a private workspace's runtime on the page for installing",
  function* () {
    const repo = new Repo({
      "package.json": JSON.stringify({ private: true, engines: { node: ">=22" } }),
      "cli/package.json": JSON.stringify({ name: "boat", version: "2.0.0" }),
      "docs/install.md": "Requires Node 18+.\n\n`npm i boat@1.0.0`\n\n## Staying on 1.0.0\n\n`npm i boat@1.0.0`\n",
    })
    expect(places(yield* repo.check(), "version-skew")).toEqual(["docs/install.md:3 boat@1.0.0"])
  },
)
