import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type Entry, findingsOf } from "../../steps/finalize/report.js"
import { reasonsToAsk } from "../../steps/finalize/tier.js"
import { Severity } from "../../steps/load/settings.js"
import { Category, isAboutLifetime } from "../../steps/scan/finding.js"
import { explain } from "../hygiene/explain.js"
import { namedPath } from "../hygiene/named-path.js"
import { runCheck } from "../hygiene/run-check.js"
import { worstFirst } from "../reporters/worst-first.js"
import { PAGING, paged } from "./paging.js"
import { text, tool } from "./tool.js"

const briefly = (entry: Entry): object => {
  const { path, op_type, op, reason, safety_tier, lifecycle, lines, referenced_by, title } = entry
  return {
    path,
    title,
    op_type,
    op,
    reason,
    safety_tier,
    asks_because: reasonsToAsk(entry),
    lifecycle,
    lines,
    referenced_by,
  }
}

export const checkTool = tool({
  name: "check",
  title: "Check the documents",
  description:
    "Finds broken references, bloat, and documents that have expired or served their purpose. Gives findings, most severe first, and entries: the deletions and edits on offer. Stores its report for clean_preview, and changes nothing that git can see.",
  input: Schema.Struct({
    scope: Schema.optional(text("Report only on what this glob matches, from the repository's root")),
    since: Schema.optional(text("Report only what has broken since this git ref, such as HEAD, and store nothing")),
    category: Schema.optional(Category.annotations({ description: "Make only entries of this category" })),
    severity: Schema.optional(Severity.annotations({ description: "The mildest findings to list (default warning)" })),
    ...PAGING,
  }),
  run: ({ scope, since, category, severity: mildest = "warning", ...paging }) =>
    Effect.map(runCheck({ scope, since, category }), (report) => {
      // Only a stored report's entries can be previewed.
      const entries = since === undefined ? report.entries : []
      const offered = new Set(entries.map(({ path }) => path))
      // An entry says all that its unit's lifecycle finding does.
      const all = findingsOf(report).filter((finding) => !isAboutLifetime(finding) || !offered.has(finding.path))
      const findings = worstFirst(all, mildest).map(({ repair: _offsets, ...finding }) => finding)
      return {
        documents: report.files_scanned.length,
        ...paged({ findings, entries: entries.map(briefly), warnings: report.warnings }, paging),
        accepted_by_baseline: report.baseline?.accepted,
        blocked: report.coverage.filter(({ status }) => status === "blocked"),
      }
    }),
})

export const explainTool = tool({
  name: "explain",
  title: "Explain a path",
  description:
    "Gives the rule that governs a file or folder, its age, rank, git state and referrers, and what happens to it next.",
  input: Schema.Struct({ path: text("From the repository's root, or absolute") }),
  run: ({ path }) => Effect.flatMap(namedPath(path), explain),
})
