import { counted, printable } from "../../base/wording.js"
import type { Diagnosis } from "../records/doctor.js"
import { STATUS_WORDS } from "./coverage-words.js"
import { placeOf } from "./findings.js"
import { capped, columns, painted, section, type View } from "./layout.js"

const SHOWN = 5
const STYLES = { error: "red", warning: "yellow", info: "dim" } as const

const SUBJECTS: Readonly<Record<string, string>> = {
  "session-record-integrity": "Agents' session records",
  "retention-caps": "Limits on how many records are kept",
  "session-reference-integrity": "Files that sessions name",
  "session-left-open": "Sessions left open",
  "session-policy": "The policy for records",
  "doctrine-wiring": "dochygiene's own checks",
  "invalid-rule": "Rules and settings",
  "ineffective-rule": "Rules that have no effect",
  "shallow-clone": "This clone's history",
  "unfinished-run": "Interrupted runs",
  "model-setting": "The model's settings",
}

/** Records have long names, so a finding takes lines and not columns. */
const linesOf = (view: View, finding: Diagnosis["findings"][number]): Array<string> => {
  const { severity, path, message, fix, reproduce } = finding
  return [
    ...(path === "." ? [] : [`  ${painted(view, "cyan", printable(placeOf(finding)))}`]),
    `    ${painted(view, STYLES[severity], severity)}: ${printable(message)}`,
    ...(fix ? [`    fix: ${printable(fix)}`] : []),
    painted(view, "dim", `    to check again: ${printable(reproduce)}`),
  ]
}

const closingOf = ({ findings, coverage }: Diagnosis): Array<string> => {
  const errors = findings.filter(({ severity }) => severity === "error")
  const blocked = coverage.filter(({ status }) => status === "blocked").length
  const [first] = [...errors, ...findings]
  const unfinished = blocked > 0 ? `${counted(blocked, "check")} could not be finished. ` : ""
  if (!first && coverage.every(({ status }) => status === "n/a"))
    return ["There was nothing to check here. To check the documents: dochygiene check"]
  if (!first)
    return [
      blocked > 0
        ? `${unfinished}Found nothing else.`
        : "Nothing is wrong here. To check the documents: dochygiene check",
    ]
  return [
    `${unfinished}${counted(findings.length, "finding")}, ${errors.length > 0 ? `${errors.length} to mend` : "only advice"}.`,
    `Next: to read about a check, dochygiene doctrine show ${first.check}`,
  ]
}

/** Most repositories keep no work records, so what had nothing to look at takes one line. */
const coverageLines = (view: View, { coverage }: Diagnosis): Array<string> => {
  const idle = coverage.filter(({ status }) => status === "n/a")
  const folded = !view.verbose && idle.length > 1 && idle.length < coverage.length
  const rows = coverage
    .filter((row) => !folded || !idle.includes(row))
    .map(({ check, status, detail }) => [SUBJECTS[check] ?? check, STATUS_WORDS[status], detail])
  return [
    ...columns(view, rows, [undefined, undefined, "dim"]),
    ...(folded ? [painted(view, "dim", `  ${idle.length} more had nothing to look at (--verbose)`)] : []),
  ]
}

export const diagnosisText = (diagnosis: Diagnosis, view: View): string =>
  [
    ...diagnosis.coverage.flatMap(({ check }) => {
      const own = diagnosis.findings.filter((finding) => finding.check === check)
      const lines = capped(view, own, SHOWN, (shown) => shown.flatMap((finding) => linesOf(view, finding)))
      return section(view, `${SUBJECTS[check] ?? check} (${own.length})`, lines)
    }),
    ...section(view, "What was checked", coverageLines(view, diagnosis)),
    ...closingOf(diagnosis),
  ].join("\n")
