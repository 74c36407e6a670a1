import { counted, listed } from "../../../base/wording.js"
import { at, type MemoryDraft, type MemoryInput, memoryCheck } from "../audit.js"
import { countIn, type Entry } from "../sinks/entry.js"
import { hasReasonToWait } from "../sinks/reason-to-wait.js"
import type { Sink } from "../sinks/sink.js"
import { USUAL_STATES, WAITING } from "../sinks/states.js"
import { ADDED } from "../sinks/templates.js"

const DAY_MS = 86_400_000

type Fault = Pick<MemoryDraft, "message" | "fix" | "cause" | "severity">

const stuck = (entry: Entry, { format }: Sink, { nowMs, stuckDays }: MemoryInput): Fault | undefined => {
  const { state = "", date, template } = entry
  const repeats = template.role === "lessons" ? countIn(entry, "repeated") : 0
  const days = Math.floor((nowMs - (date?.timeMs ?? nowMs)) / DAY_MS)
  const waits = WAITING.includes(state)
  if (days <= stuckDays || (!waits && repeats < 2) || hasReasonToWait(entry, format)) return undefined
  return {
    ...(days > 4 * stuckDays ? { severity: "warning" } : {}),
    message: `${waits ? `is ${state}` : `was repeated ${repeats} times`}, is ${counted(days, "day")} old, and was never promoted`,
    cause: "waiting for promotion",
    fix: `promote it${template.promotesTo ? ` to ${template.promotesTo}` : ""} and mark it PROMOTED, or say why not in a "Reason:" line`,
  }
}

const undeclared = ({ state }: Entry, { format, template }: Sink): Fault | undefined => {
  const states = format?.states ?? (template === ADDED ? [] : USUAL_STATES)
  if (state === undefined || states.length === 0 || states.includes(state)) return undefined
  return {
    message: `has the state ${state}, which ${format ? "the sink's format does not declare" : "no template has"}`,
    cause: `the state ${state}`,
    fix: `use ${format ? `one of ${states.join(", ")}` : "a usual state"}, or declare it under "## Format per entry"`,
  }
}

/** One fault for the whole sink, which goes on the first of these entries. */
const stateless = (entries: ReadonlyArray<Entry>): Fault => {
  const lines = entries.slice(1).map(({ line }) => String(line))
  return {
    message: `has no state${lines.length > 0 ? `, like ${counted(lines.length, "other entry", "other entries")} (at ${listed(lines)})` : ""}`,
    fix: "add a Status line, or declare a format that has none",
  }
}

const findIn = (sink: Sink, audit: MemoryInput): Array<MemoryDraft> => {
  const expected = !audit.focus && (sink.format?.fields.includes("status") ?? sink.template.expectsState)
  const entries = sink.entries.filter((entry) => !entry.closed && (!audit.focus || entry === audit.focus))
  const without = expected ? entries.filter(({ state }) => state === undefined) : []
  return entries.flatMap((entry): Array<MemoryDraft> => {
    const faults = [
      stuck(entry, sink, audit),
      undeclared(entry, sink),
      entry === without[0] ? stateless(without) : undefined,
    ]
    const found = faults.filter((fault) => fault !== undefined)
    const [message, fix] = [found.map((fault) => fault.message).join("; "), found.map((fault) => fault.fix).join("; ")]
    return found.length === 0 ? [] : [{ ...at(entry), ...found[0], verdict: "candidate", message, fix }]
  })
}

export const stuckLifecycle = memoryCheck({
  id: "stuck-lifecycle",
  code: "KN-24",
  category: "lifecycle",
  severity: "info",
  claim: "Every memory entry has a state that its sink declares, and none waits long for promotion without a reason.",
  find: (audit) => ({
    findings: audit.sinks.filter(({ template }) => template.role !== "host").flatMap((sink) => findIn(sink, audit)),
    detail: `${counted(audit.entries.length, "open entry", "open entries")}; stuck after ${counted(audit.stuckDays, "day")}`,
  }),
})
