import { counted, printable } from "../../base/wording.js"
import type { Diagnosis } from "../records/doctor.js"
import { placeOf } from "./findings.js"
import { capped, columns, painted, section, type View } from "./layout.js"

const SHOWN = 5
const STYLES = { error: "red", warning: "yellow", info: "dim" } as const

/** Records have long names, so a finding takes lines and not columns. */
const linesOf = (view: View, finding: Diagnosis["findings"][number]): Array<string> => {
  const { severity, path, message, fix, reproduce } = finding
  return [
    ...(path === "." ? [] : [`  ${painted(view, "cyan", printable(placeOf(finding)))}`]),
    `    ${painted(view, STYLES[severity], severity)}: ${printable(message)}`,
    ...(fix ? [`    fix: ${printable(fix)}`] : []),
    painted(view, "dim", `    again: ${printable(reproduce)}`),
  ]
}

const closingOf = ({ findings, coverage }: Diagnosis): string => {
  const blocking = findings.filter(({ severity }) => severity === "error").length
  const blocked = coverage.filter(({ status }) => status === "blocked").length
  const found =
    findings.length === 0
      ? "No findings."
      : `${counted(findings.length, "finding")}, ${blocking || "none"} blocking. To read about a check: dochygiene doctrine show ID`
  return blocked > 0 ? `${counted(blocked, "check")} could not be finished. ${found}` : found
}

export const diagnosisText = (diagnosis: Diagnosis, view: View): string =>
  [
    ...diagnosis.coverage.flatMap(({ check }) => {
      const own = diagnosis.findings.filter((finding) => finding.check === check)
      const lines = capped(view, own, SHOWN, (shown) => shown.flatMap((finding) => linesOf(view, finding)))
      return section(view, `${check} (${own.length})`, lines)
    }),
    ...section(
      view,
      "Coverage",
      columns(
        view,
        diagnosis.coverage.map(({ check, status, detail }) => [check, status, detail]),
        [undefined, undefined, "dim"],
      ),
    ),
    closingOf(diagnosis),
  ].join("\n")
