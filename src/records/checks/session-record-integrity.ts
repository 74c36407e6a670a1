import * as Effect from "effect/Effect"
import { counted } from "../../../base/wording.js"
import type { Problem } from "../../../repository/read/text-file.js"
import type { Check } from "../../../steps/scan/check.js"
import type { DoctorInput } from "../input.js"
import type { Session } from "../read/session.js"

const repeatedIds = (sessions: ReadonlyArray<Session>): Array<Problem> => {
  const firstWith = new Map<string, string>()
  return sessions.flatMap(({ path, id }) => {
    if (!id) return []
    const first = firstWith.get(id.text)
    if (first !== undefined) return { path, line: id.line, message: `session_id ${id.text} is also that of ${first}` }
    firstWith.set(id.text, path)
    return []
  })
}

export const sessionRecordIntegrity: Check<DoctorInput> = {
  id: "session-record-integrity",
  category: "lifecycle",
  severity: "error",
  class: "blocking",
  commands: ["doctor", "watch"],
  claim: "Every open and closed session parses, has the fields of its schema, and has an id of its own.",
  run: ({ closed, open, layout }) =>
    Effect.sync(() => {
      const all = [...closed(), ...open]
      if (all.length === 0)
        return { findings: [], status: "n/a", detail: `no records in ${layout.sessions} or ${layout.state}` }
      return {
        findings: [...all.flatMap(({ problems }) => problems), ...repeatedIds(closed())],
        detail: `${counted(closed().length, "closed session")} in ${layout.sessions}, ${open.length} open`,
      }
    }),
}
