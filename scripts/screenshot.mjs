// Makes docs/images/page.png from a made-up repository. Run `npm run bundle` first.
import { execFileSync } from "node:child_process"
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { launch } from "./browser.mjs"

const prose = (title, lines, more = "") => `# ${title}\n\n${more}\n${`A line about ${title}.\n`.repeat(lines)}`
const pages = (folder, names, more) =>
  names
    .split(" ")
    .map((name, at) => [`${folder}/${name}.md`, prose(name, 60 + ((at * 7 + name.length * 5) % 11) * 22, more)])
const rule = (glob, rest) => ({ glob, confirmed_by: "example", ...rest })

const FILES = [
  ...pages(".", "README CHANGELOG CONTRIBUTING"),
  ...pages("docs/guide", "install orders refunds webhooks testing"),
  ...pages("docs/reference", "api cli errors limits"),
  ...pages("docs/adr", "0001-postgres 0002-queues 0003-money"),
  ...pages("docs/plans", "checkout-v2 search tax-rules", "- [x] Design\n- [x] Build\n"),
  ...pages("docs/plans", "gift-cards invoices", "- [x] Design\n- [ ] Build\n"),
  ...pages("reports", "week-01 week-02 week-03 week-04 week-05"),
  [
    "docs/guide/payments.md",
    prose("Payments", 260, "See [set-up](setup.md) and [the flags](../reference/cli.md#flags)."),
  ],
  ["scripts/reindex.sh", "# Follows docs/plans/search.md\n"],
  [
    ".dochygiene-rules.json",
    JSON.stringify({
      schema_version: 1,
      rules: [
        rule("reports/*.md", { lifetime: "temporary", retain_recent: 2 }),
        rule("docs/adr/", { lifetime: "keep" }),
        rule("docs/plans/*.md", { lifetime: "delete-once-served", served_when: "the work has shipped" }),
      ],
    }),
  ],
]

const folder = mkdtempSync(join(tmpdir(), "dochygiene-screenshot-"))
const [cwd, file] = [join(folder, "shop"), join(folder, "page.html")]
for (const [path, text] of FILES) {
  mkdirSync(dirname(join(cwd, path)), { recursive: true })
  writeFileSync(join(cwd, path), text)
}
const env = { ...process.env, GIT_AUTHOR_DATE: "2026-01-05T12:00Z", GIT_COMMITTER_DATE: "2026-01-05T12:00Z" }
for (const args of ["init -q", "add -A", "-c user.name=Example -c user.email=example@example.com commit -qm Start"])
  execFileSync("git", args.split(" "), { cwd, env })
const check = ["check", "-C", cwd, "--format", "html", "--fail-on", "never", "--now", "2026-03-02"]
writeFileSync(file, execFileSync(process.execPath, ["dist/cli/bin.js", ...check]))

const browser = await launch()
const page = await browser.newPage({ viewport: { width: 1100, height: 760 } })
await page.goto(`file://${file}`)
await page.getByRole("checkbox").first().check()
await page.screenshot({ path: "docs/images/page.png" })
await browser.close()
rmSync(folder, { recursive: true })
