import { expect } from "@effect/vitest"
import { Repo } from "../../../support/repo.js"
import { scenario } from "../../../support/scenario.js"
import { audit, entries, entry, FEEDBACK, found, LEARNINGS, titles } from "../support.js"

const PROSE = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"

scenario("reports equal headings and near copies once, at the first, and only while open", function* () {
  const files = {
    [LEARNINGS]: entries({ "Retry the upload": "", aa: PROSE, short: "", "Cache the token": "", bb: `${PROSE} more` }),
    [FEEDBACK]: `### retry the Upload! (2020-01-02)\n${entries({ short: "", "Cache the token": "Status: REJECTED" })}`,
  }
  expect(yield* found("duplicate-entry", files, ({ verdict, message }) => `${verdict}: ${message}`)).toEqual({
    "Retry the upload": `candidate: has the same heading as ${FEEDBACK}:1`,
    aa: `judge: has nearly the same words as ${LEARNINGS}:13`,
  })
})

scenario("compares a host folder's topics, and not its index, only when asked", function* () {
  const repo = new Repo({ [LEARNINGS]: entry("Retry the upload") })
  repo.write({
    "../host/MEMORY.md": "---\nname: Cache the token\n---\n",
    "../host/token.md": "---\nname: Cache the token\n---\nSee `src/old.ts`.\n",
    "../host/retry.md": "---\nname: retry\ndescription: Retry the upload\n---\n",
  })
  expect(yield* titles("duplicate-entry", repo)).toEqual([])
  const { findings } = yield* audit(repo, { memoryDir: "../host", classes: [1, 2] })
  expect(findings.map(({ message }) => message)).toEqual(["has the same heading as memory:retry.md:1"])
})
