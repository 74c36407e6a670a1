/** The state files that are read back. A field that docs-builder lacks is optional. */
import * as Schema from "effect/Schema"

const { Array: List, Boolean: Flag, Int, optional, String: Text, Struct } = Schema

const PlanRow = Struct({
  file: Text,
  h1: optional(Schema.NullOr(Text)),
  snip: optional(Text),
  lines: optional(Int),
  oversized: optional(Flag),
  suggested: optional(Text),
  reason: optional(Text),
  bucket: optional(Schema.NullOr(Text)),
  sha256: optional(Text),
  /** With `why` and `approved`, on a row whose bucket a model chose. */
  filled_by: optional(Text),
  why: optional(Text),
  approved: optional(Flag),
  /** Where it was moved. Its approval is spent with that. */
  moved_to: optional(Text),
  /** A person took that move back, so only a bucket that a person gives it moves it again. */
  taken_back: optional(Flag),
})
export type PlanRow = typeof PlanRow.Type

export const REORG_PLAN = {
  name: "reorg-plan.json",
  schema: Struct({
    generated: optional(Text),
    root: optional(Text),
    keep_folders: optional(Flag),
    rows: List(PlanRow),
    moved: optional(List(PlanRow)),
  }),
}
export type ReorgPlan = typeof REORG_PLAN.schema.Type

const Theme = Struct({ name: Text, gloss: optional(Text), core: optional(Flag) })
export type Theme = typeof Theme.Type

const LABEL_FIELDS = { themes: List(Theme), labels: List(Struct({ key: Text, theme: Text })) }

export const LABELS = { name: "labels.json", schema: Struct(LABEL_FIELDS) }
export type Labels = typeof LABELS.schema.Type

/** The split under way, or the last one. A label's theme is empty until somebody assigns it. */
export const SPLIT = {
  name: "split.json",
  schema: Struct({
    file: Text,
    sha256: Text,
    approved: Flag,
    filled_by: optional(Text),
    archived_to: optional(Text),
    ...LABEL_FIELDS,
  }),
}
export type Split = typeof SPLIT.schema.Type

export const OUTLINE = {
  name: "outline.json",
  schema: Struct({ files: optional(List(Text)), records: List(Struct({ file: Text, key: Text, s: Int, e: Int })) }),
}

export const TaskFile = Struct({
  slug: Text,
  sections: List(Struct({ file: Text, h2: optional(Text), s: Int, e: Int })),
  /** Where the page ends up. */
  page: optional(Text),
  preface: optional(Struct({ s: Int, e: Int })),
})
export type TaskFile = typeof TaskFile.Type

export const FAILURES = {
  name: "failures.json",
  schema: Schema.Record({
    key: Text,
    value: Struct({ count: Int, firstSeen: Text, lastSeen: Text, lastDetail: Text }),
  }),
}
export type Failures = typeof FAILURES.schema.Type

export const LEDGER = {
  name: "ledger.json",
  schema: Struct({ sha: Text, at: optional(Text), docs: optional(List(Struct({ path: Text, lines: Int }))) }),
}
