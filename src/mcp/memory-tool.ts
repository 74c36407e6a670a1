import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Failure } from "../errors.js"
import type { Services } from "../live.js"
import { PAGING, paged } from "./paging.js"
import { type Tool, text, tool } from "./tool.js"

/** There is no argument for the host's memory folder: only the person who starts a command may point outside the repository. */
const Selection = Schema.Struct({
  classes: Schema.optional(
    Schema.Array(text("A class: 1 to 9, or a code such as KN-20")).annotations({ description: "Default: all nine" }),
  ),
  only: Schema.optional(text("SINK:LINE. Judge only the entry at that line")),
  entry: Schema.optional(text("SINK:LINE. Judge an entry just written: duplicates, contradictions and provenance")),
})

type Audit = (
  selection: typeof Selection.Type,
) => Effect.Effect<Record<"findings" | "warnings" | "coverage" | "sinks", ReadonlyArray<unknown>>, Failure, Services>

export const memoryTool = (audit: Audit): Tool =>
  tool({
    name: "memory",
    title: "Audit the memory files",
    description:
      "Audits the repository's lessons, decisions and other memory files for stale evidence, duplicates, contradictions, and entries that are stuck or unsupported. Findings are candidates: read the entry before you trust one. A sink that is `blocked` was not read.",
    input: Schema.Struct({ ...Selection.fields, ...PAGING }),
    run: ({ limit, offset, ...selection }) =>
      Effect.map(audit(selection), ({ findings, warnings, coverage, sinks }) => ({
        ...paged({ findings, warnings }, { limit, offset }),
        coverage,
        sinks,
      })),
  })
