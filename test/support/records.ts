import * as Effect from "effect/Effect"
import { ALL_CHECKS } from "../../src/checks.js"
import { doctor } from "../../src/records/doctor.js"

export const SESSIONS = ".ai/repo/sessions"
export const STATE = ".ai/local/state"
export const POLICY = ".ai/repo/policy.yaml"

export const policy = (cap, more = "") => ({
  [POLICY]: `session:\n  retention_max_files: ${cap}\n  archive: true\n  stranded_after: 12h\n${more}`,
  ".gitignore": ".ai/local/\n",
})

export const nameOn = (day) => `2020050${day}T120000Z--main--000${day}.md`
export const sessionOn = (day) => `${SESSIONS}/${nameOn(day)}`

/** `more` starts on line 8. */
export const closedText = (day, more = "") =>
  `---\nschema: session/v1\nkind: session\nsession_id: s-${day}\nstarted_at: 2020-05-0${day}T10:00:00Z\nclosed_at: 2020-05-0${day}T12:00:00Z\noutcome: closed\n${more}---\n`

export const closed = (day, more = "") => ({ [sessionOn(day)]: closedText(day, more) })

/** What one of doctor's checks says: a `path:line message` for each finding, and its coverage. */
export const verdictOf = (repo, check) =>
  Effect.map(repo.run(doctor(ALL_CHECKS, { only: [check] })), ({ findings, coverage: [row] }) => ({
    status: row?.status,
    found: findings.map(({ path, line, message }) => `${path}${line ? `:${line}` : ""} ${message}`),
  }))
