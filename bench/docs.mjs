// Times `docs search`, `docs index` and `docs apply-reorg` on generated repositories. Run it after `npm run bundle`.
import { execFileSync, spawnSync } from "node:child_process"
import * as fs from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { fileURLToPath } from "node:url"

const BIN = fileURLToPath(new URL("../dist/cli/bin.js", import.meta.url))
const RUNS = 3
const PEAK = `data:text/javascript,process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS))`
const scratch = fs.mkdtempSync(join(tmpdir(), "dochygiene-docs-"))

const git = (cwd, ...args) =>
  execFileSync(
    "git",
    ["-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "commit.gpgsign=false", ...args],
    { cwd, stdio: "ignore" },
  )

/** Documents of about 6 kB in twenty folders, each with eight sections and eight links to others. */
function generate(count) {
  const root = join(scratch, String(count))
  const pathOf = (n) => `area-${n % 20}/topic-${n}.md`
  for (let n = 0; n < count; n++) {
    const sections = Array.from({ length: 8 }, (_, part) => {
      const words = Array.from({ length: 90 }, (_, at) => `word${(n * 31 + part * 17 + at * at) % 5000}`)
      return `## Part ${part}\n\n${words.join(" ")}.\n\nSee [more](../${pathOf((n * 7 + part + 1) % count)}#part-${part}).\n`
    })
    const file = join(root, "docs", pathOf(n))
    fs.mkdirSync(dirname(file), { recursive: true })
    fs.writeFileSync(file, `# Topic ${n}\n\n${sections.join("\n")}`)
  }
  for (const args of [
    ["init", "-q"],
    ["add", "-A"],
    ["commit", "-qm", "Generate"],
  ])
    git(root, ...args)
  return root
}

function run(cwd, args) {
  const start = performance.now()
  const { status, stderr } = spawnSync(process.execPath, ["--import", PEAK, BIN, ...args], { cwd, encoding: "utf8" })
  if (status !== 0) throw new Error(`${args.join(" ")} exited ${status}: ${stderr}`)
  return { seconds: (performance.now() - start) / 1000, megabytes: Number(/peak (\d+)/.exec(stderr)[1]) / 1024 }
}

/** The median time and the highest peak, each run starting from the commit. */
function measure(label, root, args, prepare) {
  const runs = Array.from({ length: RUNS }, () => {
    git(root, "reset", "-q", "--hard")
    if (prepare) run(root, prepare)
    return run(root, args)
  })
  const seconds = runs.map((each) => each.seconds).sort((a, b) => a - b)[RUNS >> 1]
  const megabytes = Math.max(...runs.map((each) => each.megabytes))
  console.log(`${label}: ${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB`)
  return { seconds, megabytes }
}

try {
  const [small, large] = [100, 1000].map(generate)
  const check = measure("cold check, 1,000 documents", large, ["check", "--no-cache"])
  const search = measure("docs search, 1,000 documents", large, ["docs", "search", "word42", "word99", "--no-cache"])
  const index = measure("docs index, 1,000 documents", large, ["docs", "index", "--no-cache"])
  const [few, many] = [
    ["100", small],
    ["1,000", large],
  ].map(([count, root]) =>
    measure(
      `docs apply-reorg, ${count} documents`,
      root,
      ["docs", "apply-reorg", "--approve", "--no-cache"],
      ["docs", "discover"],
    ),
  )
  const targets = {
    "search takes at most a cold check plus 0.5 s": search.seconds <= check.seconds + 0.5,
    "index takes at most a cold check plus 0.5 s": index.seconds <= check.seconds + 0.5,
    "ten times the files take at most ten times as long to reorganise": many.seconds <= 10 * few.seconds,
    "each stays under 400 MB": [search, index, many].every(({ megabytes }) => megabytes < 400),
  }
  for (const [target, met] of Object.entries(targets)) console.log(`${met ? "met" : "MISSED"}: ${target}`)
  process.exitCode = Object.values(targets).every(Boolean) ? 0 : 1
} finally {
  fs.rmSync(scratch, { recursive: true, force: true })
}
