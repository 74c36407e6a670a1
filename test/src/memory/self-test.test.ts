import { expect } from "@effect/vitest"
import { PLANTED } from "../../../src/memory/self-test/sample.js"
import { selfTest } from "../../../src/memory/self-test/self-test.js"
import { Repo, settings } from "../../support/repo.js"
import { scenario } from "../../support/scenario.js"

scenario("passes whatever the repository ignores or turns off, and fails when a check is wrong", function* () {
  const repo = new Repo({ ".gitignore": "src/\n", ...settings({ checks: { "stale-evidence": "off" } }) })
  expect(repo.cli(["memory", "--self-test"])).toMatchObject({ status: 0, stdout: expect.stringContaining("passed") })
  const inverted = PLANTED.map((passage) => ({ ...passage, fault: passage.fault ? undefined : true }))
  const { passed, cases } = yield* repo.run(selfTest(inverted))
  expect([passed, cases.filter((each) => each.passed)]).toEqual([false, []])
})
