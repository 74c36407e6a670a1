import { expect } from "@effect/vitest"
import { Repo } from "../../../support/repo.js"
import { scenario } from "../../../support/scenario.js"
import { DRIFT, declaring, entries, entry, FAILURES, FEEDBACK, found, LEARNINGS, titles } from "../support.js"

const CHECK = "stuck-lifecycle"

scenario("reports what has waited more than the threshold for promotion", function* () {
  const repo = new Repo({
    [FEEDBACK]: [
      "### 2020-05-18 — on the day\nStatus: RULE_CANDIDATE",
      "### 2020-05-17 — a day over\n- **Status:** rule candidate",
      "### 2020-01-01 — repeated\nStatus: WATCHING\nRepeated: 2 times",
      "### 2020-01-01 — promoted\nStatus: PROMOTED → .claude/rules/a.md\nRepeated: 3",
      "### 2020-02-30 — impossible\nStatus: RULE_CANDIDATE",
    ].join("\n"),
  })
  expect(yield* found(CHECK, repo, ({ severity, message }) => `${severity}: ${message}`)).toEqual({
    "a day over": "info: is RULE_CANDIDATE, is 15 days old, and was never promoted",
    repeated: "warning: was repeated 2 times, is 152 days old, and was never promoted",
  })
  expect(yield* titles(CHECK, repo, { stuckDays: 15 })).toEqual(["repeated"])
})

scenario("goes by the states that a sink declares", function* () {
  const files = {
    [LEARNINGS]:
      declaring("Status: NEW (seen once) | ON HOLD | PROMOTED → ADR-NNNN") +
      entries({ held: "Status: on-hold", odd: "Status: ADR", bare: "", "bare too": "", done: "Status: DONE" }),
    [DRIFT]: declaring("Where: <path>") + entry("needs no state"),
    [FAILURES]: entry("expects none"),
    [FEEDBACK]: entry("typo", "Status: WACHING"),
  }
  expect(yield* found(CHECK, files)).toEqual({
    odd: "has the state ADR, which the sink's format does not declare",
    bare: "has no state, like 1 other entry (at 21)",
    typo: "has the state WACHING, which no template has",
  })
})

scenario("reads a status that shares its line, or is in a table", function* () {
  const sink =
    "### 2020-04-01 — line\nSource: user · Status: READY\n\n" +
    "### 2020-04-01 — table\n| Source | Status |\n|---|---|\n| user | READY |\n"
  const message = "is READY, is 61 days old, and was never promoted"
  expect(yield* found(5, { [LEARNINGS]: sink })).toEqual({ line: message, table: message })
})

scenario("a recorded reason settles a wait, and a lesson's own reasoning does not", function* () {
  const settled = {
    field: "Status: READY\nReason: the rig comes first",
    bold: "Status: READY\n- **Why not promoted:** one more case is wanted",
    remark: "Status: READY (waiting for the 2.0 rig)",
    prose: "Status: READY\n\nNot promoted because the owner disagrees.",
  }
  const stuck = {
    empty: "Status: READY\nReason:",
    placeholder: "Status: READY\nReason: <why>",
    why: "Status: READY\nWhy: oars crack\nReasoning: they dry out",
    restated: "Status: READY (awaiting promotion)",
  }
  const old = (text) => text.replaceAll("2020-05-30", "2020-01-01")
  const files = {
    [LEARNINGS]: old(entries({ ...settled, ...stuck })),
    [FEEDBACK]: declaring("Reason: <why it holds>", "Status: READY") + old(entry("asked of all", settled.field)),
  }
  expect((yield* titles(CHECK, files)).sort()).toEqual([...Object.keys(stuck), "asked of all"].sort())
})
