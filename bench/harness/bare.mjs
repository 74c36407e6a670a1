// The floor for a cold check in Node: list the files, parse each document and read the history. It checks nothing.
import { execFileSync, spawn } from "node:child_process"
import { readFileSync } from "node:fs"
import { markdownToMdast } from "satteri"

spawn("git", ["log", "--first-parent", "--diff-merges=first-parent", "--raw", "--no-renames"], { stdio: "ignore" })

const records = execFileSync("git", ["ls-files", "-z", "--stage", "*.md"], { encoding: "utf8", maxBuffer: 2 ** 30 })
for (const record of records.split("\0").filter((each) => each.startsWith("100")))
  markdownToMdast(readFileSync(record.slice(record.indexOf("\t") + 1), "utf8"))
