import * as Schema from "effect/Schema"
import { Evidence } from "../../repository/documents/signs/sign.js"
import { Lifetime } from "../load/rule.js"
import { Category, Coverage, Finding, Repair, State } from "../scan/finding.js"

export const Tier = Schema.Literal("auto", "confirm")
export type Tier = typeof Tier.Type

export const GitState = Schema.Literal("clean", "dirty", "untracked")

/** A reason to ask first that the entry's other fields do not show. */
export const Caution = Schema.Literal(
  "always-confirm",
  "contested-rule",
  "shallow-history",
  "not-on-default-branch",
  "unsafe-path",
  "unread-referrer",
  "restored-by-undo",
)
export type Caution = typeof Caution.Type

export const ExactEdit = Schema.Union(
  Schema.Struct({ kind: Schema.Literal("delete") }),
  Schema.Struct({
    kind: Schema.Literal("extract-then-delete"),
    destination: Schema.optional(Schema.Literal("repo-durable", "cross-repo")),
    target: Schema.optional(Schema.String),
  }),
  Schema.Struct({ kind: Schema.Literal("edit"), repairs: Schema.Array(Repair) }),
  Schema.Struct({ kind: Schema.Literal("rewrite") }),
)
export type ExactEdit = typeof ExactEdit.Type

export const Entry = Schema.Struct({
  path: Schema.String,
  category: Category,
  op_type: Schema.Literal("edit", "rewrite", "delete", "extract-then-delete"),
  op: Schema.String,
  reason: Schema.String,
  safety_tier: Tier,
  judged_by: Schema.Literal("scanner", "model"),
  cautions: Schema.Array(Caution),
  git_state: GitState,
  lifecycle: Schema.optional(
    Schema.Struct({ rule_ref: Schema.String, lifetime: Lifetime, state: State, git_state: GitState }),
  ),
  /** For a deletion: the files that refer to it, other than those that go unasked themselves. */
  referenced_by: Schema.Array(Schema.String),
  /** For a deletion: the lines of text that go. */
  lines: Schema.NonNegativeInt,
  /** For a deletion: its own title, or else its name. */
  title: Schema.optional(Schema.String),
  /** For a deletion: the size of what goes. */
  bytes: Schema.optional(Schema.NonNegativeInt),
  /** For a deletion: why it is offered, strongest first. */
  evidence: Schema.optional(Schema.Array(Evidence)),
  /** Of the file; for a directory, of its files' names and hashes. */
  expected_sha256: Schema.String,
  exact_edit: ExactEdit,
})
export type Entry = typeof Entry.Type

export const PromotionCandidate = Schema.Struct({
  path: Schema.String,
  convention: Schema.String,
  pitch: Schema.String,
})
export type PromotionCandidate = typeof PromotionCandidate.Type

export const Report = Schema.Struct({
  schema_version: Schema.Literal(1),
  generated_at: Schema.String,
  head: Schema.NullOr(Schema.String),
  scope: Schema.NullOr(Schema.String),
  category: Schema.NullOr(Category),
  files_scanned: Schema.Array(Schema.String),
  shortlist: Schema.Array(
    Schema.Struct({ path: Schema.String, kind: Schema.Literal("file", "directory"), signals: Schema.Array(Finding) }),
  ),
  entries: Schema.Array(Entry),
  promotion_candidates: Schema.Array(PromotionCandidate),
  coverage: Schema.Array(Coverage),
  warnings: Schema.Array(Schema.String),
})
export type Report = typeof Report.Type

export const findingsOf = (report: Report): Array<Finding> => report.shortlist.flatMap(({ signals }) => signals)
