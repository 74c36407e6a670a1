import type { Reliance } from "../reliance.js"
import type { Sign } from "./sign.js"

/** What the files that refer to a document say. Those that depend on it hold it, which is no matter of weight. */

export interface Referred {
  /** Code and living documents, each with how it relies on the document. */
  readonly by: ReadonlyArray<{ readonly file: string; readonly reliance: Reliance }>
}

export const LINK_SIGNS = {
  unlinked: ({ by }) => by.length === 0 && { text: "no code or living document refers to it" },
  onFrontPage: ({ by }) => {
    const page = by.find(({ file }) => /^readme\./i.test(file))
    return page && { text: `${page.file} refers to it` }
  },
} satisfies Record<string, Sign<Referred>>
