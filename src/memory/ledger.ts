/** What a run looked at: a row for each class, and one for each sink. */
import { counted } from "../../base/wording.js"
import type { Coverage } from "../../steps/scan/finding.js"
import { lacking, type MemoryInput } from "./audit.js"
import { MEMORY_CHECKS } from "./index.js"
import type { Sink } from "./sinks/sink.js"

export interface ClassCoverage extends Coverage {
  readonly class: string
}

export interface SinkRow {
  readonly path: string
  readonly status: Coverage["status"]
  readonly format: "declared" | "template"
  /** The fields that it declares. */
  readonly fields: ReadonlyArray<string>
  readonly entries: number
  readonly open: number
  readonly citations: { readonly ok: number; readonly gone: number; readonly past_end: number }
  readonly detail: string
}

export const sinkRow = (
  { path, status, format, entries, problems }: Sink,
  evidence: MemoryInput["evidence"],
): SinkRow => {
  const kinds = entries.flatMap(({ citations }) => citations.flatMap((citation) => evidence.get(citation)?.kind ?? []))
  const [ok = 0, gone = 0, past_end = 0] = ["ok", "gone", "past-end"].map(
    (kind) => kinds.filter((each) => each === kind).length,
  )
  const open = entries.filter((entry) => entry.open).length
  const summary = [
    `${counted(entries.length, "entry", "entries")}${open < entries.length ? `, ${open} open` : ""}`,
    `${format ? "declared" : "template"} format`,
    ...(kinds.length > 0 ? [`citations: ${ok} ok, ${gone} gone, ${past_end} past the end`] : []),
  ]
  return {
    path,
    status,
    format: format ? "declared" : "template",
    fields: format?.fields ?? [],
    entries: entries.length,
    open,
    citations: { ok, gone, past_end },
    detail: [...(status === "checked" ? summary : []), ...problems].join("; "),
  }
}

const reads = (code: string, { template }: Sink): boolean =>
  template.role === "host" ? code === "KN-21" || code === "KN-22" : code !== "KN-36"

/** All nine classes, whichever ran. None counts as checked while a sink that it reads is blocked. */
export const classCoverage = (ran: ReadonlyArray<Coverage>, sinks: ReadonlyArray<Sink>): Array<ClassCoverage> => {
  const blocked = sinks.filter(({ status }) => status === "blocked")
  const idle = sinks.every(({ status }) => status === "n/a") ? "no sinks to read" : "not selected"
  return MEMORY_CHECKS.map(({ id, code }): ClassCoverage => {
    const row = ran.find(({ check }) => check === id)
    if (!row) return { check: id, class: code, status: "n/a", detail: idle }
    const unread = blocked.filter((sink) => reads(code, sink)).map(({ path }) => path)
    return { ...row, class: code, ...(unread.length > 0 ? lacking(unread, row.detail) : {}) }
  })
}
