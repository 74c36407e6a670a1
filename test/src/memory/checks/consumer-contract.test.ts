import { expect } from "@effect/vitest"
import { scenario } from "../../../support/scenario.js"
import { audit, DRIFT, declaring, entries, entry, LEARNINGS } from "../support.js"

const faults = function* (files) {
  const { findings } = yield* audit(files, { classes: [8] })
  return findings.map(({ line, message }) => `${line}: ${message.replace(DRIFT, "the log")}`)
}

scenario("a hook fails on a field in another shape, and not on another value", function* () {
  const hook = [
    `# grep "^Severity: high" ${DRIFT}`,
    `grep -c "^Severity: high" ${DRIFT}`,
    `grep -E '^[-*[:space:]]*Severity: (high|low)' ${DRIFT}`,
    `awk '/^### / {h=$0} /^Type: bug/ {print h}' ${DRIFT}`,
    `grep -i "^type: bug" ${DRIFT}`,
    `grep '^\\(- \\)\\?Severity: high' ${DRIFT}`,
    'grep "^Severity: high" "$LOG"',
    `grep "^Status: READY" ${LEARNINGS}`,
    `grep -E "^(.*)*Severity: high" ${DRIFT}`,
  ]
  const files = {
    ".claude/hooks/session-start.sh": hook.join("\n"),
    [DRIFT]: entries({ a: "Severity: low\nType: Bug", b: "- Severity: high", c: "" }),
    [LEARNINGS]: "",
  }
  const severity = 'can read the severity of 1 of 2 entries in the log; line 6 has "- Severity: high"'
  expect(yield* faults(files)).toEqual([
    `2: ${severity}`,
    '4: can read the type of 0 of 1 entry in the log; line 3 has "Type: Bug"',
    `7: ${severity}`,
  ])
})

scenario("the curator must be able to tell the status of half the drift log", function* () {
  const curator = { ".claude/agents/knowledge-curator.md": "# Curator\nTake the entries with status `OPEN`.\n" }
  expect(yield* faults({ ...curator, [DRIFT]: declaring("Where: <path>") + entry("a") })).toEqual([
    "2: can tell the status of 0 of 1 entry in the log, whose format declares no Status",
  ])
  expect(yield* faults({ ...curator, [DRIFT]: entries({ a: "Status: RESOLVED", b: "" }) })).toEqual([])
})

scenario("/recall must find a date on half the learnings, unless it is another tool's command", function* () {
  const recall = "# Recall\n\n### 1. Search\n\nEntries are dated `### <YYYY-MM-DD> — <label>`.\n"
  const [command, undated] = [".claude/commands/recall.md", "### Oars (2020-05-30)\n\n### Sails\n\n"]
  expect(yield* faults({ [command]: recall, [LEARNINGS]: entry("a") + undated })).toEqual([
    `5: looks for "### YYYY-MM-DD — title", which fits 1 of 3 entries in ${LEARNINGS}; line 4 has "### Oars (2020-05-30)"`,
  ])
  expect(yield* faults({ [command]: recall, [LEARNINGS]: entries({ a: "", b: "" }) + undated })).toEqual([])
  expect(yield* faults({ [command]: "### 1. Ask the database\n", [LEARNINGS]: undated })).toEqual([])
})
