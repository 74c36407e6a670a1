import { strictEqual } from "node:assert"
import { readFileSync } from "node:fs"
import { figure, inTurns, ours, run, weighed } from "./measure.mjs"
import { expiring, generated, rulesFile, times } from "./repository.mjs"

/** Cleans a repository of expired files, a fifth of which a document links to. */
const cleaning = (files, rounds) => {
  const folder = generated([
    [
      rulesFile([expiring("runs/*.md")]),
      ...times(files, (at) => [`runs/result-${at}.md`, `# Result ${at}\n`]),
      ...times(files / 5, (at) => [
        `guide/page-${at}.md`,
        `# Page ${at}\n\nSee [the result](../runs/result-${at}.md).\n`,
      ]),
    ],
  ])
  const [check] = inTurns([ours(folder, "check", "--no-cache")], rounds)
  const trace = `${folder}/.git/trace`
  const clean = run({
    ...weighed(ours(folder, "clean", "--confirm", "runs/", "--format", "json")),
    env: { GIT_TRACE: trace },
  })
  const { applied, repaired } = JSON.parse(clean.stdout)
  strictEqual(applied.length, files)
  strictEqual(repaired.length, files / 5)
  return { check, clean, processes: readFileSync(trace, "utf8").match(/trace: built-in:/g).length }
}

export const clean = ({ rounds }) => {
  const [small, large] = [cleaning(500, 1), cleaning(5000, rounds)]
  const detail = `3 cold checks of ${large.check.seconds.toFixed(2)} s, plus 2 s`
  figure("delete 5,000 files and repair 1,000 links", large.clean.seconds, " s", 3 * large.check.seconds + 2, detail)
  figure("peak memory", large.clean.megabytes, " MB", 600)
  figure("git processes", large.processes, "", small.processes, "as many as for 500 files")
}
