import type { Category, Coverage } from "../scan/finding.js"
import type { Scan } from "../scan/scan.js"

export type OpType = "edit" | "rewrite" | "delete" | "extract-then-delete"

/** Judgement only. Hashes, git state and tier are facts, which `finalize` adds and no judge can set. */
export interface Proposal {
  readonly path: string
  readonly category: Category
  readonly op_type: OpType
  readonly reason: string
  readonly judged_by: "scanner" | "model"
  /** For an extraction: where it goes. */
  readonly destination?: "repo-durable" | "cross-repo"
  readonly target?: string
}

export interface Proposals {
  readonly scan: Scan
  readonly proposals: ReadonlyArray<Proposal>
  /** The `classify` row. */
  readonly coverage: Coverage
  readonly warnings: ReadonlyArray<string>
}

export const isDeletion = ({ op_type }: { readonly op_type: OpType }): boolean =>
  op_type === "delete" || op_type === "extract-then-delete"
