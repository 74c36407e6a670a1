import * as Effect from "effect/Effect"
import { climbsOut, joined } from "../../../base/paths.js"
import { counted } from "../../../base/wording.js"
import { sha256 } from "../../../repository/snapshot/observe.js"
import { Files } from "../../../services/files/files.js"
import type { Check } from "../../../steps/scan/check.js"
import { archivedPath } from "../archived-path.js"
import type { DoctorInput } from "../input.js"
import type { Session } from "../read/session.js"

/** Git ignores checkpoints and handovers, so only the checkout that wrote a record can have them. */
const writtenHere = ({ repository: { root }, layout, isHere }: DoctorInput): ((session: Session) => boolean) => {
  const here = sha256(root).slice(0, 16)
  return ({ worktreeId, worktree }) =>
    worktreeId === undefined ? layout.legacy || isHere(worktree) : worktreeId === here
}

export const sessionReferenceIntegrity: Check<DoctorInput> = {
  id: "session-reference-integrity",
  category: "lifecycle",
  severity: "warning",
  class: "advisory",
  commands: ["doctor", "watch"],
  claim: "Every checkpoint and handover that this checkout's sessions name exists, in its folder or in the archive.",
  run: (input) =>
    Effect.map(Files, (files) => {
      const sessions = [...input.closed(), ...input.open]
      if (sessions.length === 0) return { findings: [], status: "n/a", detail: "no sessions" }
      const exists = (path: string): boolean =>
        !climbsOut(path) && [path, archivedPath(path)].some((place) => files.stat(place) !== undefined)
      const ours = sessions.filter(writtenHere(input))
      const references = ours.flatMap(({ path, references }) => references.map((each) => ({ path, ...each })))
      const unread = sessions.filter(({ parsed }) => !parsed).length
      return {
        findings: references
          .filter(({ text }) => !exists(joined(text.replaceAll("\\", "/"))))
          .map(({ path, line, kind, text }) => ({
            path,
            line,
            target: text,
            message: `names the ${kind} ${text}, which does not exist`,
          })),
        status: unread > 0 ? "blocked" : "checked",
        detail: [
          counted(references.length, "reference"),
          ...(ours.length < sessions.length
            ? [`${counted(sessions.length - ours.length, "record")} of other checkouts not judged`]
            : []),
          ...(unread > 0 ? [`${counted(unread, "record")} could not be read`] : []),
        ].join("; "),
      }
    }),
}
