import type * as Brand from "effect/Brand"
import type { Skipped } from "../transact/plan.js"
import type { Rechecked } from "./recheck.js"

/** An entry whose durable content has been saved. Only `extract` makes one. */
export type Extracted = Rechecked & Brand.Brand<"Extracted">

/** What may be deleted: an entry that asks for no extraction, or one that has had it. */
export type Deletable = Extracted | (Rechecked & { readonly entry: { readonly op_type: "delete" } })

export const needsNoExtraction = (item: Rechecked): item is Exclude<Deletable, Extracted> =>
  item.entry.op_type === "delete"

/** Fails closed: with no model to write the extract, the source stays. */
export const extract = ({ entry }: Rechecked): Extracted | Skipped => ({
  path: entry.path,
  reason: "extraction-failed",
  detail: "extracting takes a model, and none is set",
})
