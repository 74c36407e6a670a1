// Times `doctor` on generated repositories of work records. Run `npm run bundle` first.
import { execFileSync, spawnSync } from "node:child_process"
import * as fs from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { fileURLToPath } from "node:url"

const BIN = fileURLToPath(new URL("../dist/cli/bin.js", import.meta.url))
const SIZES = [500, 5000]
const RUNS = 9
const PRINT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))'

const list = (count, item) => Array.from({ length: count }, (_, at) => `\n  - ${item(at)}`).join("")
const timeOf = (hours) => new Date(Date.UTC(2024, 0, 1, hours)).toISOString().replace(".000", "")

const recordOf = (number, checkpoint) => `---
schema: session/v1
kind: session
created_at: ${timeOf(number + 1)}
task_id: none
profile: implementation
repository_id: https://example.com/team/app.git
branch: main
head: ${String(number).padStart(40, "0")}
working_tree: dirty
changed_files:${list(10, (at) => `src/part-${at}/file-${number}.ts`)}
session_id: s-${number}
started_at: ${timeOf(number)}
closed_at: ${timeOf(number + 1)}
outcome: closed
title: "Session ${number} on main"
commits:${list(5, (at) => `"${1_000_000 + number + at}"`)}
tasks: []
issues: []
checkpoints:${list(1, () => `"${checkpoint}"`)}
handovers: []
---

${"A line about what happened in this session.\n".repeat(15)}`

const generate = (folder, size) => {
  const [sessions, checkpoints] = [".ai/repo/sessions", ".ai/local/state/checkpoints"]
  const write = (path, text) => fs.writeFileSync(join(folder, path), text)
  const git = (...args) => execFileSync("git", ["-c", "gc.auto=0", ...args], { cwd: folder, stdio: "ignore" })
  for (const path of [sessions, checkpoints]) fs.mkdirSync(join(folder, path), { recursive: true })
  write(".gitignore", ".ai/local/\n")
  write(".ai/repo/policy.yaml", `session:\n  retention_max_files: ${size}\n  stranded_after: 12h\n`)
  for (let number = 0; number < size; number++) {
    const name = `${timeOf(number + 1).replace(/[-:]/g, "")}--main--${number}.md`
    write(`${checkpoints}/${name}`, "A note.\n")
    write(`${sessions}/${name}`, recordOf(number, `${checkpoints}/${name}`))
  }
  git("init", "-q")
  git("add", "-A")
  git("-c", "user.name=Bench", "-c", "user.email=bench@example.com", "commit", "-q", "--no-gpg-sign", "-m", "Records")
}

const run = (args, cwd) => {
  const start = performance.now()
  const result = spawnSync(process.execPath, args, { cwd, encoding: "utf8" })
  if (result.status !== 0) throw new Error(`${args.join(" ")} failed: ${result.stdout}${result.stderr}`)
  return { ...result, ms: performance.now() - start }
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

const scratch = fs.mkdtempSync(join(tmpdir(), "dochygiene-bench-"))
try {
  const folders = SIZES.map((size) => join(scratch, String(size)))
  for (const [at, size] of SIZES.entries()) generate(folders[at], size)
  // Taking turns spreads the machine's other work evenly over all three.
  const rounds = Array.from({ length: RUNS }, () => [
    run(["-e", ""], scratch).ms,
    ...folders.map((folder) => run([BIN, "doctor"], folder).ms),
  ])
  const [bare, small, large] = [0, 1, 2].map((at) => median(rounds.map((round) => round[at])))
  const { stdout, stderr } = run(["--import", PRINT_PEAK, BIN, "doctor"], folders[1])
  if (!stdout.includes("5,000 closed sessions")) throw new Error(`doctor did not read every record:\n${stdout}`)
  console.log(`bare node: ${bare.toFixed(0)} ms (medians of ${RUNS} runs)`)
  console.log(`doctor, 500 records: ${small.toFixed(0)} ms, ${(small / bare).toFixed(1)}× bare node (target 5×)`)
  console.log(`doctor, 5,000 records: ${large.toFixed(0)} ms, ${(large / small).toFixed(1)}× the 500 (target 12×)`)
  console.log(`doctor, 5,000 records: ${(Number(stderr) / 1024).toFixed(0)} MB at most (target 300)`)
} finally {
  fs.rmSync(scratch, { recursive: true, force: true })
}
