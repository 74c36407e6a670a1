// With a fixed clock and a recorded model, a report is the same bytes every time. Usage: node --test replay.test.mjs
import assert from "node:assert/strict"
import { execSync } from "node:child_process"
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { test } from "node:test"
import { check } from "dochygiene"

await test("a recorded judgement replays without the model", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "replay-"))
  t.after(() => rmSync(folder, { recursive: true }))
  const [directory, recording] = [join(folder, "repo"), join(folder, "answers.json")]
  mkdirSync(directory)
  writeFileSync(join(directory, "queue.md"), "# Queue\n\nStatus: superseded\n")
  execSync("git init -q && git add -A && git -c user.name=Test -c user.email=test@example.com commit -qm Start", {
    cwd: directory,
  })
  const now = new Date("2100-01-01")

  // A stand-in answers here. In your own tests, record a real model once and commit the recording.
  const answer = { verdicts: [{ path: "queue.md", action: "delete", reason: "It was replaced." }] }
  const model = `command:echo '${JSON.stringify(answer)}'`
  const recorded = await check({ directory, now, model, record: recording })

  const replayed = await check({ directory, now, model: `replay:${recording}` })
  assert.equal(JSON.stringify(replayed), JSON.stringify(recorded))
  assert.deepEqual(
    replayed.entries.map(({ path, judged_by, safety_tier }) => [path, judged_by, safety_tier]),
    [["queue.md", "model", "confirm"]],
  )
})
