import { execFileSync } from "node:child_process"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"

const scratch = mkdtempSync(join(tmpdir(), "dochygiene-bench-"))
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }))

const FIRST_COMMIT_SECONDS = Date.UTC(2020, 0, 1) / 1000

export const git = (folder, args, input) =>
  execFileSync("git", ["-C", folder, ...args], { input, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 30 })

const configured = (folder) => {
  const settings = {
    "user.name": "Bench",
    "user.email": "bench@example.com",
    "commit.gpgSign": "false",
    "gc.auto": "0",
  }
  for (const setting of Object.entries(settings)) git(folder, ["config", ...setting])
  return folder
}

const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`

/** A repository with these commits, oldest first. Each is a list of `[path, text]`, where `null` deletes. */
export const generated = (commits) => {
  const folder = mkdtempSync(join(scratch, "repo-"))
  const script = commits.flatMap((files, at) => [
    `commit refs/heads/main\ncommitter Bench <bench@example.com> ${FIRST_COMMIT_SECONDS + at * 600} +0000\n${data("work")}`,
    ...files.map(([path, text]) => (text === null ? `D ${path}\n` : `M 100644 inline ${path}\n${data(text)}`)),
  ])
  git(folder, ["init", "-q", "-b", "main"])
  git(folder, ["fast-import", "--quiet"], script.join(""))
  git(folder, ["checkout", "-qf", "main"])
  return configured(folder)
}

/** The benchmarks edit and commit, so they work on a clone of a folder that they are given. */
export const cloned = (source) => {
  const folder = mkdtempSync(join(scratch, "clone-"))
  git(".", ["clone", "-q", "--shared", "--", source, folder])
  return configured(folder)
}

export const times = (count, make) => Array.from({ length: count }, (_, at) => make(at))

export const rulesFile = (rules) => [
  ".dochygiene-rules.json",
  JSON.stringify({ schema_version: 1, rules: rules.map((rule) => ({ confirmed_by: "bench", ...rule })) }),
]

export const expiring = (glob) => ({ glob, lifetime: "temporary", retain_recent: 0 })

export const documentPath = (at) => `guide/part-${Math.floor(at / 50)}/page-${at}.md`

const PROSE =
  "The *controller* watches `status.phase` and retries until the **desired state** is reached, then\nrecords an event.\n"

/** Documents with a table of contents, prose, lists and code, each linking to the next. */
export const documents = (count, sections) =>
  times(count, (at) => [
    documentPath(at),
    [
      `# Page ${at}\n\n[Next](/${documentPath((at + 1) % count)}#section-0)\n`,
      ...times(sections, (section) => `- [Section ${section}](#section-${section})`),
      ...times(
        sections,
        (section) =>
          `\n## Section ${section}\n\n${PROSE.repeat(4)}\n- One\n- [Two](https://example.com/${at})\n\n\`\`\`sh\ncat src/file-${section}.ts\n\`\`\``,
      ),
      "",
    ].join("\n"),
  ])

/** Commits to follow the first. The README links to a file that the earliest removes, so a check reads them all. */
export const history = (count) => [
  [
    ["README.md", "[Gone](gone.md)\n"],
    ["gone.md", "# Gone\n"],
  ],
  [["gone.md", null]],
  ...times(count, (at) => [[`src/module-${at % 20}/file-${at % 400}.ts`, `export const version = ${at}\n`]]),
]
