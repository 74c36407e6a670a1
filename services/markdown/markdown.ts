import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Facts } from "./facts.js"

export type Dialect = "markdown" | "mdx"

/** A document past a limit. `why` is worded to follow the file's name. */
export interface Unparsed {
  readonly why: string
}

/** A plain function, since it runs once per document. It never throws. */
export type Parse = (text: string, dialect: Dialect) => Facts | Unparsed

export class Markdown extends Context.Tag("dochygiene/Markdown")<
  Markdown,
  {
    /** Loads the parser, which a command that reads no document never pays for. */
    readonly parser: Effect.Effect<Parse>
  }
>() {}

export const isMarkdown = (path: string): boolean => /\.(md|mdx|markdown|mdc)$/i.test(path)

export const dialectOf = (path: string): Dialect => (/\.mdx$/i.test(path) ? "mdx" : "markdown")
