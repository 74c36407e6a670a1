// Times `dochygiene memory` on generated repositories. Usage: node bench/memory.mjs [--json] [--runs N]
import { execFileSync, spawnSync } from "node:child_process"
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { fileURLToPath } from "node:url"
import { parseArgs } from "node:util"

const BIN = fileURLToPath(new URL("../dist/cli/bin.js", import.meta.url))
const SOURCES = 200
const { values } = parseArgs({ options: { json: { type: "boolean" }, runs: { type: "string", default: "7" } } })

let seed = 1
const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647

/** A few words are common and most are rare, as in prose. */
const words = (count) => Array.from({ length: count }, () => `word${Math.floor(5000 ** random())}`).join(" ")

/** Of each 50 entries, one cites a deleted file, one repeats another, one is stuck, and two disagree. */
const sinkOf = (count) => {
  let prose = ""
  const entries = Array.from({ length: count }, (_, at) => {
    const [kind, subject] = [at % 50, `\`library${Math.floor(at / 50)}\``]
    if (kind !== 1) prose = words(40)
    return [
      `### 2026-01-10 — lesson ${at}`,
      `Where: \`src/${kind === 2 ? "removed" : `file${at % SOURCES}`}.ts:12\``,
      `Status: ${kind === 3 ? "PROMOTE_CANDIDATE" : "RAW"}`,
      prose,
      { 4: `Never import ${subject}.`, 5: `Always import ${subject}.` }[kind] ?? "",
    ].join("\n")
  })
  return `# Learnings\n\n${entries.join("\n")}`
}

const generate = (folder, count) => {
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=bench", "-c", "user.email=bench@example.com", ...args], { cwd: folder })
  const write = (path, text) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), text)
  }
  for (let at = 0; at < SOURCES; at++) write(`src/file${at}${at % 10 ? "" : ".test"}.ts`, `// ${words(8)}\n`.repeat(40))
  for (let at = 0; at < SOURCES; at += 10) write(`src/file${at}.ts`, `// ${words(8)}\n`.repeat(40))
  write("src/removed.ts", "// soon gone\n")
  write("ai/dynamic/learnings.md", sinkOf(count))
  git("init", "-q")
  git("add", "-A")
  git("commit", "-q", "--no-gpg-sign", "-m", "Add")
  git("rm", "-q", "src/removed.ts")
  git("commit", "-q", "--no-gpg-sign", "-m", "Remove")
  return [BIN, "memory", "-C", folder, "--now", "2026-03-01", "--format", "json"]
}

const node = (args) => spawnSync(process.execPath, args, { encoding: "utf8", maxBuffer: 2 ** 28 })

const timed = (args) => {
  const start = performance.now()
  node(args)
  return performance.now() - start
}

/** Also makes sure that the timed command does the work. */
const peakMegabytes = (args, count) => {
  const probe = "process.on('exit',()=>console.error(process.resourceUsage().maxRSS))"
  const { stdout, stderr } = node(["--import", `data:text/javascript,${probe}`, ...args])
  const { findings, sinks } = JSON.parse(stdout)
  const found = (code) => findings.filter((finding) => finding.class === code).length
  if (sinks[0].entries !== count || ["KN-20", "KN-21", "KN-24"].some((code) => found(code) !== count / 50))
    throw new Error(`The run on ${count} entries did not find what was planted`)
  return Math.round(Number(stderr.trim().split("\n").at(-1)) / 1024)
}

const scratch = mkdtempSync(join(tmpdir(), "dochygiene-bench-"))
try {
  const [small, large] = [500, 5000].map((count) => generate(join(scratch, String(count)), count))
  const [, peak] = [peakMegabytes(small, 500), peakMegabytes(large, 5000)]
  // Taking turns spreads a busy moment over all three.
  const rounds = Array.from({ length: Number(values.runs) }, () => [["-e", ""], small, large].map(timed))
  const [bare, few, many] = [0, 1, 2].map(
    (at) => rounds.map((round) => round[at]).sort((a, b) => a - b)[rounds.length >> 1],
  )
  const figures = [
    { name: "memory, 500 entries", ms: few, value: few / bare, unit: "× bare Node", limit: 5 },
    { name: "memory, 5,000 entries", ms: many, value: many / few, unit: "× 500 entries", limit: 12 },
    { name: "memory, 5,000 entries, peak", value: peak, unit: " MB", limit: 300 },
  ]
  const line = ({ name, ms, value, unit, limit }) =>
    `${name.padEnd(30)}${(ms ? `${Math.round(ms)} ms` : "").padEnd(10)}${Number(value.toFixed(1))}${unit} (limit ${limit})`
  console.log(values.json ? JSON.stringify(figures) : figures.map(line).join("\n"))
  process.exitCode = figures.every(({ value, limit }) => value <= limit) ? 0 : 1
} finally {
  rmSync(scratch, { recursive: true, force: true })
}
