import * as fs from "node:fs"
import { expect, it } from "@effect/vitest"

// `vitest run test/docs -u` writes these pages again.
import { ALL_CHECKS } from "../../src/checks.js"
import { COMMANDS } from "../../src/cli/registry.js"

const matchesGenerated = (name, lines) => {
  const file = new URL(`../../docs/${name}`, import.meta.url)
  const text = fs
    .readFileSync(file, "utf8")
    .replace(/(?<=<!-- generated -->\n).*(?=<!-- \/generated -->)/s, () => `${lines.join("\n")}\n`)
  return expect(text).toMatchFileSnapshot(file.pathname)
}

const cell = (text) => text.replace(/[|<*]/g, "\\$&")

it("the page of checks comes from the registry", () =>
  matchesGenerated("checks.md", [
    "| Check | Run by | Category, severity | Holds when |",
    "|---|---|---|---|",
    ...ALL_CHECKS.map(
      ({ id, commands, category, severity, claim }) =>
        `| \`${id}\` | ${commands.join(", ")} | ${category}, ${severity} | ${cell(claim)} |`,
    ),
  ]))

it("the page of commands comes from their tables", async () => {
  const rows = Object.entries(COMMANDS)
    .filter(([, { summary }]) => summary)
    .map(async ([name, { summary, load }]) => {
      const { operands = [], flags } = (await load()).default
      return `| \`${[name, ...operands].join(" ")}\` | ${cell(summary)} | ${Object.keys(flags)
        .map((flag) => `\`--${flag}\``)
        .join(" ")} |`
    })
  await matchesGenerated("commands.md", [
    "| Command | Does | Its own flags |",
    "|---|---|---|",
    ...(await Promise.all(rows)),
  ])
})
