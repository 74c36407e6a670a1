import type { Span } from "../../../services/markdown/facts.js"
import { sourceOf } from "../../../services/markdown/source.js"
import { joined, parentOf } from "../../load/paths.js"
import { type Mention, mentionFinder } from "../../scan/references/mentions.js"
import type { Resolver } from "../../scan/references/resolver.js"
import { relativeLike } from "../../scan/references/spelling.js"
import { movedPath, type Rearrangement } from "./rearrangement.js"
import type { Splice } from "./splice.js"

export interface MentionRepairer {
  /** Exact paths from the root, in prose and code spans. A fence may be a transcript or an example, so it stays. */
  readonly inDocument: (path: string) => ReadonlyArray<Splice>
  readonly inCode: (path: string) => ReadonlyArray<Splice>
}

export const mentionRepairer = ({ snapshot, resolve }: Resolver, change: Rearrangement): MentionRepairer => {
  const find = mentionFinder(change.moves.keys())

  const mentionsIn = (file: string): Array<Mention & { readonly written: string }> => {
    const text = change.moves.size === 0 ? "" : (snapshot.text(file) ?? "")
    return find(text, file)
      .map((mention) => ({ ...mention, written: text.slice(mention.start, mention.end) }))
      .filter(({ path, form, written, rest }) => {
        // A plain word is no path, and a name that also exists beside the file means that one.
        const shadowed =
          form === "root" &&
          joined(parentOf(file), written) !== path &&
          snapshot.locate(joined(parentOf(file), written))
        return form !== "url" && /[./]/.test(written + rest) && !shadowed
      })
  }

  const followed = ({ start, end, path }: Mention): Splice => ({ start, end, text: movedPath(change, path) })

  return {
    inDocument: (file) => {
      const mentions = mentionsIn(file).filter(({ form }) => form === "root")
      const facts = snapshot.facts(file)
      if (mentions.length === 0 || !facts) return []
      const links = facts.links.filter(
        (link) => (link.kind !== "wiki" && link.kind !== "import") || resolve(file, link).kind !== "unjudged",
      )
      const taken: ReadonlyArray<Span> = [...facts.codeBlocks, ...links]
      // A heading's text is its anchor, which others link to.
      const headings = new Set(facts.headings.map(({ line }) => line))
      const { lineAt } = sourceOf(snapshot.text(file) ?? "", 0)
      return mentions
        .filter(({ start }) => !headings.has(lineAt(start)))
        .filter(({ start }) => !taken.some((span) => span.start <= start && start < span.end))
        .map(followed)
    },
    inCode: (file) =>
      mentionsIn(file)
        .map((mention) => {
          const relative = relativeLike(
            mention.written,
            parentOf(movedPath(change, file)),
            movedPath(change, mention.path),
          )
          return {
            ...followed(mention),
            ...(mention.form === "relative" ? { text: relative } : {}),
            written: mention.written,
          }
        })
        .filter(({ text, written }) => text !== written),
  }
}
