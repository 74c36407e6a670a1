import { spawn } from "node:child_process"
import { once } from "node:events"
import * as fs from "node:fs"
import { hostname } from "node:os"
import { setImmediate } from "node:timers/promises"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { dropRuns } from "../../../src/hygiene/runs.js"
import { BIN, NOW } from "../../support/repo.js"
import { copyOf, leftovers, workload } from "../../support/workload.js"

const SWEEP = ["sweep", "--confirm", "**", "--now", NOW.toISOString()]

/** Makes the real process signal itself just before its nth change to a file, counted from the journal's. */
const TRIP = `
  const fs = require("node:fs")
  let count = 0
  for (const name of ["renameSync", "linkSync", "unlinkSync", "rmdirSync", "cpSync"]) {
    const real = fs[name]
    fs[name] = (...args) => {
      if ((count > 0 || String(args[1]).endsWith("journal.json")) && ++count === Number(process.env.TRIP_AT)) process.kill(process.pid, process.env.TRIP_SIGNAL)
      return real(...args)
    }
  }
  require("node:module").syncBuiltinESMExports()`

const tripped = async (repo, at, signal, args = SWEEP) => {
  // A loop of these would keep the worker deaf for longer than Vitest allows.
  await setImmediate()
  fs.writeFileSync(`${repo.outside}/trip.cjs`, TRIP)
  return repo.cli(args, {
    NODE_OPTIONS: `--require ${repo.outside}/trip.cjs`,
    TRIP_AT: String(at),
    TRIP_SIGNAL: signal,
  })
}

const settle = (repo) => Effect.runPromise(repo.run(dropRuns([], 9999, false)))

it.each([
  ["a commit", SWEEP],
  ["a staged move", ["mv", "s/a.md", "t/a.md"]],
])("%s recovers from SIGKILL at every stage", async (_, args) => {
  const original = workload()
  const finished = copyOf(original)
  finished.cli(args)
  const ends = [original.state(), finished.state()].map((state) => JSON.stringify(state))
  const reached = []
  for (let at = 1; ; at++) {
    const repo = copyOf(original)
    if ((await tripped(repo, at, "SIGKILL", args)).signal !== "SIGKILL") break
    await settle(repo)
    reached.push(ends.indexOf(JSON.stringify(repo.state())))
    expect(leftovers(repo)).toEqual([])
  }
  expect(reached.join("")).toMatch(/^0+1+$/)
})

it("recovery leaves alone a file that was edited since, and copes with a deleted index lock", async () => {
  const original = workload()
  for (let at = 1; ; at++) {
    const repo = copyOf(original)
    expect((await tripped(repo, at, "SIGKILL")).signal).toBe("SIGKILL")
    if (repo.head() === original.head()) continue
    repo.write({ "s/loose.md": "edited since", ".git/index.lock": null })
    expect(repo.cli(["runs", "--drop-older-than", "9999"]).status).toBe(0)
    return expect([repo.read("s/loose.md"), repo.status()]).toEqual([
      "edited since",
      "MM app.js\n?? .env\n?? s/loose.md\n",
    ])
  }
})

it("Ctrl-C in the middle lets the run finish", async () => {
  const [repo, finished] = [workload(), workload()]
  finished.cli(SWEEP)
  const { status } = await tripped(repo, 2, "SIGINT")
  expect([status, repo.state(), leftovers(repo)]).toEqual([130, finished.state(), []])
})

it("a live lock is busy, and a dead one is not", () => {
  const repo = workload()
  const claim = (pid) => `.git/dochygiene/lock/${pid}@${hostname()}@x`
  expect(repo.write({ [claim(process.pid)]: "" }).cli(SWEEP)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("busy"),
  })
  expect(repo.write({ [claim(process.pid)]: null, [claim(repo.cli(["status"]).pid)]: "" }).cli(SWEEP).status).toBe(0)
})

it("of two runs at once, one commits", async () => {
  for (let trial = 0; trial < 3; trial++) {
    const repo = workload()
    const codes = await Promise.all(
      [1, 2].map(
        async () =>
          (await once(spawn(process.execPath, [BIN, ...SWEEP], { cwd: repo.dir, stdio: "ignore" }), "exit"))[0],
      ),
    )
    expect([repo.git("rev-list", "--count", "HEAD"), codes.includes(0), repo.status()]).toEqual([
      "2\n",
      true,
      "MM app.js\n?? .env\n",
    ])
  }
})
