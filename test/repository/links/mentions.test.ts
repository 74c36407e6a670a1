import { expect, it } from "@effect/vitest"
import { mentionFinder } from "../../../repository/links/mentions.js"

const find = mentionFinder(["docs/a.md", "runs/1", "my docs/b c.md"])
const found = (text, file = "bin/x.sh") => find(text, file).map(({ path }) => path)

it.each([
  "docs/a.md",
  "See docs/a.md.",
  '"./docs/a.md"',
  "$ROOT/docs/a.md",
  '"$(pwd)"/docs/a.md',
  "../docs/a.md",
  "(/docs/a.md#x)",
  "@docs/a.md",
  "docs/a.md:12",
  "https://github.com/o/r/blob/main/docs/a.md",
])("%s names the file", (text) => expect(found(text)).toEqual(["docs/a.md"]))

it.each([
  "xdocs/a.md",
  "old/docs/a.md",
  "docs/a.md.bak",
  "docs/a.mdx",
  "a.md",
  "runs/10",
  "runs/1-b",
  `https://github.com/o/r/blob/${"a".repeat(40)}/docs/a.md`,
])("%s does not", (text) => expect(found(text)).toEqual([]))

it("finds a path from the file's own folder, a folder, and a name with spaces", () => {
  expect(found("a.md runs/1/log.txt 'my docs/b c.md'", "docs/x.md")).toEqual(["docs/a.md", "runs/1", "my docs/b c.md"])
})
