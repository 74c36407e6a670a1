import type * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Failure } from "../errors.js"
import type { Services } from "../live.js"
import { wholeNumber } from "./paging.js"
import { type Tool, text, tool } from "./tool.js"

type Search = (
  words: string,
  options: { readonly limit?: number; readonly archived?: boolean },
) => Effect.Effect<object, Failure, Services>

export const searchTool = (search: Search): Tool =>
  tool({
    name: "docs_search",
    title: "Search the docs",
    description:
      "Finds the sections of the docs folder that best match some words, in any script. Gives each one's path, line range and a snippet. Archived text comes last.",
    input: Schema.Struct({
      words: text("Plain words, with no operators"),
      archived: Schema.optional(Schema.Boolean.annotations({ description: "Look only in the archive" })),
      limit: Schema.optional(wholeNumber(1, 100, "How many sections to give (default 10)")),
    }),
    run: ({ words, ...options }) => search(words, options),
  })
