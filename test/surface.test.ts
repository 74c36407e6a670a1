import * as fs from "node:fs"
import { expect, it } from "@effect/vitest"
// What programs may rely on. surface.json only ever gains lines: this fails when one of them stops being true.
import * as JSONSchema from "effect/JSONSchema"
import { ALL_CHECKS } from "../src/checks.js"
import { commonFlags } from "../src/cli/arguments.js"
import { COMMANDS } from "../src/cli/registry.js"
import * as library from "../src/index.js"
import { expiring, Repo, rules } from "./support/repo.js"

const FILE = new URL("surface.json", import.meta.url)
const pinned = JSON.parse(fs.readFileSync(FILE, "utf8"))

const holds = (part, actual) => {
  expect(
    pinned[part].filter((line) => !actual.includes(line)),
    "no longer there",
  ).toEqual([])
  const added = actual.filter((line) => !pinned[part].includes(line))
  if (process.env.npm_lifecycle_event !== "generate") return expect(added, "new: npm run generate pins it").toEqual([])
  pinned[part].push(...added)
  fs.writeFileSync(FILE, `${JSON.stringify(pinned, null, 2)}\n`)
}

/** The paths of a JSON value's fields, with `[]` for the items of an array. */
const fieldsOf = (value, at) => {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${at}[]`))
  return value && typeof value === "object"
    ? Object.entries(value).flatMap(([key, inner]) => [`${at}.${key}`, ...fieldsOf(inner, `${at}.${key}`)])
    : []
}

const schemaFields = ({ properties = {}, items, anyOf = [], enum: values = [] }, at) => [
  ...values.map((value) => `${at} = ${value}`),
  ...Object.entries(properties).flatMap(([key, inner]) => [`${at}.${key}`, ...schemaFields(inner, `${at}.${key}`)]),
  ...(items ? schemaFields(items, `${at}[]`) : []),
  ...anyOf.flatMap((option) => schemaFields(option, at)),
]

const actual = {
  exports: async () => [
    ...Object.keys(library),
    ...["Steps", "Workflows"].flatMap((space) => Object.keys(library[space]).map((name) => `${space}.${name}`)),
  ],

  checks: async () => ALL_CHECKS.map(({ id }) => id),

  commands: async () => {
    const lines = Object.entries(COMMANDS).map(async ([name, { load }]) => {
      const { default: command } = await load()
      const flags = Object.entries({ ...command.flags, ...commonFlags(command) }).flatMap(([flag, { value }]) =>
        Array.isArray(value) ? value.map((choice) => `--${flag} ${choice}`) : `--${flag}`,
      )
      // Operands in brackets can be left off, and each shorter call is promised too.
      const { operands = [] } = command
      const calls = [...operands.keys(), operands.length]
        .filter((count) => operands.slice(count).every((operand) => operand.startsWith("[")))
        .map((count) => [name, ...operands.slice(0, count)].join(" "))
      return [...calls, ...flags.map((flag) => `${name} ${flag}`)]
    })
    return (await Promise.all(lines)).flat()
  },

  schemas: async () =>
    ["Report", "RulebookFile", "Settings"].flatMap((name) => schemaFields(JSONSchema.make(library[name]), name)),

  results: async () => {
    const files = {
      "README.md": "[a](s/a.md) [gone](gone.md)",
      "s/a.md": "a",
      "s/b.md": "b",
      "docs/a.md": "# A\n\n## Oars\n\nAsh.\n",
    }
    const repo = new Repo({
      ...rules(expiring("s/*.md")),
      ...files,
      "ai/dynamic/learnings.md": "### 2020-01-01 — Oars\n\nStatus: RAW\n",
    })
    const lines = [
      "clean",
      "check --update-baseline",
      "check --since HEAD",
      "status",
      "explain s/a.md",
      "sweep",
      "runs",
      "undo",
      "mv s/a.md t/a.md --dry-run",
      "rm s/b.md",
      "keep s/a.md",
      "calibrate",
      "docs search oars",
      "docs due",
      "memory",
      "doctor",
      "watch",
      "doctrine list",
    ]
    return lines.flatMap((line) => {
      const { status, stdout } = repo.cli([...line.split(" "), "--format", "json"])
      return [
        `${line}: exit ${status}`,
        ...(line.startsWith("check")
          ? Object.keys(JSON.parse(stdout)).map((key) => `${line}: .${key}`)
          : fieldsOf(JSON.parse(stdout || "null"), `${line}: `)),
      ]
    })
  },
}

it.each(Object.keys(actual))("%s", async (part) => holds(part, [...new Set(await actual[part]())]))
