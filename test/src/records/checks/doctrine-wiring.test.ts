import { expect } from "@effect/vitest"
import { ALL_CHECKS } from "../../../../src/checks.js"
import { DISPATCHERS, diagnose } from "../../../../src/records/doctor.js"
import { verdictOf } from "../../../support/records.js"
import { Repo, settings } from "../../../support/repo.js"
import { scenario } from "../../../support/scenario.js"

const CHECK = "doctrine-wiring"

const { watch } = DISPATCHERS
const ID = "retention-caps"
const changed = (checks, change) => checks.flatMap((check) => (check.id === ID ? change(check) : check))
const watching = (change) => ({
  commands: { ...DISPATCHERS, watch: { ...watch, checks: changed(watch.checks, change) } },
})
const declaring = (change) => ({ declared: changed(ALL_CHECKS, change) })

const UNWIRED = [
  [watching(() => []), "names watch, which runs no validator for it"],
  [watching((check) => ({ ...check, run: undefined })), "names watch, which runs no validator for it"],
  [watching((check) => ({ ...check, commands: ["doctor"] })), "names watch, which runs no validator for it"],
  [watching((check) => ({ ...check, severity: "warning" })), "is blocking, but watch exits 0 when it fails"],
  [
    { commands: { ...DISPATCHERS, watch: { ...watch, exit: () => 0 } } },
    "is blocking, but watch exits 0 when it fails",
  ],
  [declaring((check) => ({ ...check, commands: ["doctor"] })), "is run by watch, but is not declared for it"],
  [declaring((check) => ({ ...check, commands: [...check.commands, "rm"] })), "names rm, which runs no checks"],
  [declaring((check) => [check, check]), "is declared twice"],
] as const

scenario("every check in the product is wired", function* () {
  expect(yield* verdictOf(new Repo({}), CHECK)).toEqual({ status: "checked", found: [] })
})

scenario("doctor fails once a doctrine is unwired, in any way", function* () {
  const repo = new Repo({})
  for (const [change, expected] of UNWIRED) {
    const { findings } = yield* repo.run(diagnose("doctor", { declared: ALL_CHECKS, commands: DISPATCHERS, ...change }))
    expect(findings.filter(({ target }) => target === ID).map(({ message }) => message)).toEqual([`${ID} ${expected}`])
    expect(DISPATCHERS.doctor.exit(findings)).toBe(1)
  }
})

scenario("a blocking doctrine that the settings lower is a note, and no failure", function* () {
  const repo = new Repo(settings({ checks: { [ID]: "off" } }))
  const { findings } = yield* repo.run(diagnose("doctor", { declared: ALL_CHECKS, commands: DISPATCHERS }))
  expect(findings.map(({ severity, target }) => [severity, target])).toEqual([["info", ID]])
})
