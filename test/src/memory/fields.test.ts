import { expect, it } from "vitest"
import { parse } from "../../../services/markdown/parse.js"
import { fieldsIn } from "../../../src/memory/sinks/fields.js"
import { linesOf } from "../../../src/memory/sinks/lines.js"

const read = (text) => {
  const lines = linesOf(text, parse(text, "markdown"), parse)
  return Object.fromEntries([...fieldsIn(lines)].map(([label, { value }]) => [label, value]))
}

it.each([
  "Source: user · Status: READY",
  "- **Status:** READY | **Source**: user",
  "2020-05-30 • Source: user • STATUS: READY",
  "**Source:** user **Status:** READY",
  "| Source: user | Status: READY |",
  "- item\n| Source | Status |\n|---|---|\n| user | READY |",
  "Text\n\n    | Source | Status |\n    |---|---|\n    | user | READY |",
  "| Source | Status |\n|---|:-:|\n| user | READY |",
  "Source | Status\n--- | ---\nuser | READY",
  "| Field | Value |\n|---|---|\n| **Source** | user |\n| Status: | READY |",
  "| Status | READY |\n|---|---|\n| Source | user |",
])("reads the fields of %j", (text) => expect(read(text)).toEqual({ source: "user", status: "READY" }))

it.each([
  ["Status: RAW | READY | WATCHING: why", { status: "RAW | READY | WATCHING: why" }],
  ["Where: `a | Status: b`", { where: "`a | Status: b`" }],
  ["It said 404 · status: gone\nStatus: RAW", { status: "RAW" }],
  ["| Route | Status |\n|---|---|\n| /a | done |\n| /b | failing |", {}],
  ["| Status | Meaning |\n|---|---|\n| RAW | new |\n| DONE | over |", {}],
])("takes nothing else in %j for a field", (text, fields) => expect(read(text)).toEqual(fields))

it.each(["<details>\nx\n</details>\n", "<!-- never closed\n", "A stray `\n", "<example>\n"])(
  "sees through %j",
  (before) => {
    const text = `${before}Source: \`src/a.ts\`\n### Second\n`
    const [source, heading] = linesOf(text, parse(text, "markdown"), parse).slice(-3)
    expect([source.code, heading.heading]).toEqual([["src/a.ts"], { depth: 3, text: "Second" }])
  },
)
