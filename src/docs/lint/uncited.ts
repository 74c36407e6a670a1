import * as Effect from "effect/Effect"
import { counted } from "../../../base/wording.js"
import type { Check } from "../../../steps/scan/check.js"
import { type LintExtra, type LintInput, PROPOSAL } from "./passages.js"

const idsIn = (text: string): Array<string> => text.match(/\b[A-Z]{1,4}\d{1,4}\b/g) ?? []

export const uncited: Check<LintInput, LintExtra> = {
  ...PROPOSAL,
  id: "uncited",
  category: "bloat",
  claim: "Each id that opens a heading in the docs folder, such as F12, is named in another section or file.",
  run: ({ passages, snapshot, generated }) =>
    Effect.sync(() => {
      const named = passages.filter(({ id }) => id !== null)
      const counts = new Map(named.flatMap(({ id }) => idsIn(id ?? "")).map((id) => [id, 0]))
      for (const path of named.length === 0 ? [] : snapshot.paths.filter((each) => !generated.has(each))) {
        for (const id of idsIn(snapshot.text(path) ?? "")) if (counts.has(id)) counts.set(id, (counts.get(id) ?? 0) + 1)
      }
      const findings = named.flatMap(({ path, line, heading, id, body }) => {
        const own = idsIn(`${heading}\n${body}`)
        // A range is cited when either of its ends is.
        const isCited = idsIn(id ?? "").some(
          (end) => (counts.get(end) ?? 0) > own.filter((each) => each === end).length,
        )
        return id === null || isCited
          ? []
          : { path, line, target: id, message: `nothing names ${id}`, row: { file: path, line, id, heading } }
      })
      return { findings, detail: counted(named.length, "id") }
    }),
}
