/** What the fields of a session must be. */

import { type Problem, quoted } from "../../../repository/read/text-file.js"
import { type Field, type Fields, scalarOf } from "./fields.js"
import { timeOf } from "./time.js"

type Fault = Omit<Problem, "path">

const words = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/))

const TIMES = words("started_at closed_at created_at")
const LISTS = words("changed_files commits tasks issues milestones checkpoints handovers decisions questions evidence")
const SCALARS = words(`schema kind session_id started_at closed_at created_at outcome title task_id profile worker
  branch head start_head working_tree start_working_tree repository_id worktree_id schema_version`)
const OLDER_FORM = words("owner worktree")
const CHOICES = new Map([
  ["schema", ["session/v1"]],
  ["kind", ["session"]],
  ["outcome", ["closed", "interrupted"]],
])

const faultOfValue = (name: string, { shape, values }: Field): string | undefined => {
  if (LISTS.has(name)) return shape === "nested" ? `${name} must be a list of plain values` : undefined
  if (shape !== "scalar") return `${name} must be a single value`
  const [text, choices] = [values[0]?.text, CHOICES.get(name)]
  if (text === undefined) return undefined
  if (choices && !choices.includes(text)) return `${name} must be ${choices.join(" or ")}, not ${quoted(text)}`
  return TIMES.has(name) && timeOf(text) === undefined
    ? `${name} must be a real time such as 2030-01-31T12:00:00Z, not ${quoted(text)}`
    : undefined
}

const missing = (fields: Fields, required: ReadonlyArray<string>): Array<Fault> => {
  const names = required.filter((name) => !fields.get(name)?.values.length)
  return names.length === 0 ? [] : [{ line: 1, message: `has no ${names.join(", ")}` }]
}

export const faultsOfOpen = (fields: Fields): Array<Fault> => [
  ...missing(fields, ["session_id", "started_at"]),
  ...["session_id", "started_at", "worktree"].flatMap((name) => {
    const field = fields.get(name)
    const message = field && faultOfValue(name, field)
    return message ? { line: field.line, message } : []
  }),
]

export const faultsOfClosed = (fields: Fields): Array<Fault> => {
  // The first records had no schema, and named their owner and their checkout's absolute path.
  const older = !fields.has("schema") && scalarOf(fields, "schema_version") === "1"
  const faults = missing(fields, [
    ...(older ? [] : ["schema", "kind"]),
    "session_id",
    "started_at",
    "closed_at",
    "outcome",
  ])
  for (const [name, field] of fields) {
    const known = SCALARS.has(name) || LISTS.has(name) || (older && OLDER_FORM.has(name))
    const message = known ? faultOfValue(name, field) : `${name} is not a field of a session/v1 record`
    const absolute = older ? undefined : field.values.find(({ text }) => text.startsWith("/"))
    if (message) faults.push({ line: field.line, message })
    else if (absolute)
      faults.push({ line: absolute.line, message: `${name} holds an absolute path, which only one machine has` })
  }
  const [started, closed] = [timeOf(scalarOf(fields, "started_at")), timeOf(scalarOf(fields, "closed_at"))]
  if (started !== undefined && closed !== undefined && closed < started)
    faults.push({ line: fields.get("closed_at")?.line, message: "closed_at is before started_at" })
  return faults
}
