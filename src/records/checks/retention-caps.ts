import * as Effect from "effect/Effect"
import { counted } from "../../../base/wording.js"
import type { Check } from "../../../steps/scan/check.js"
import type { DoctorInput } from "../input.js"
import type { Term } from "../read/policy.js"

interface Tally {
  readonly path: string
  readonly noun: string
  readonly count: number
  readonly cap: Term<number>
  readonly fix: string
}

const talliesOf = ({ folders, ledger, policy: { caps, archive } }: DoctorInput): Array<Tally> => [
  ...folders.map(({ kind, folder, paths }) => ({
    path: folder,
    noun: kind,
    count: paths.length,
    cap: caps[kind],
    fix: `${archive.value ? "" : `set ${archive.key} to true, then `}run dochygiene records archive`,
  })),
  {
    path: ledger.path,
    noun: "ledger line",
    count: ledger.lines.length,
    cap: caps.ledger,
    fix: "rotate it with the tool that writes it (majordomus history --rotate)",
  },
]

const describe = ({ noun, count, cap }: Tally): string =>
  `${counted(count, noun)} (${cap.problem ? "cap unreadable" : `cap ${cap.value ?? "n/a"}`})`

export const retentionCaps: Check<DoctorInput> = {
  id: "retention-caps",
  category: "lifecycle",
  severity: "error",
  class: "blocking",
  commands: ["doctor", "watch"],
  claim: "Sessions, checkpoints, handovers and ledger lines are within the policy's caps.",
  run: (input) =>
    Effect.sync(() => {
      const { ledger, policy } = input
      const tallies = talliesOf(input)
      if (tallies.every(({ cap }) => cap.value === undefined && !cap.problem))
        return { findings: [], status: "n/a", detail: "no cap is set" }
      const unread = ledger.problem && policy.caps.ledger.value !== undefined ? [ledger.problem] : []
      const over = tallies.flatMap(({ path, noun, count, cap: { key, value }, fix }) =>
        value !== undefined && count > value
          ? { path, message: `${counted(count, noun)}, over the cap of ${value} (${key})`, fix }
          : [],
      )
      return {
        findings: [...over, ...unread],
        status: unread.length > 0 || tallies.some(({ cap }) => cap.problem) ? "blocked" : "checked",
        detail: tallies.map(describe).join(", "),
      }
    }),
}
