import { isInside, joined, withoutExtension } from "../../../base/paths.js"
import { contentFolder, fieldsAt, recordOf, textsOf, UNREADABLE } from "./config.js"
import { routePattern, type SiteGenerator, unmodelled } from "./site.js"
import { numbering, withDashes, withoutAttributes } from "./slugs.js"

/** Letters, digits, `_` and `-` stay, and each space becomes a hyphen. */
const slug = (text: string): string =>
  text
    .trim()
    .replace(/[^\p{Alphabetic}\p{N}_\s-]/gu, "")
    .replace(/\s/g, "-")

const current = numbering((heading) => slug(withDashes(withoutAttributes(heading, /./), heading)).toLowerCase())

/** Before 0.5 only ASCII went to lower case, and smart punctuation was off unless asked for. */
const earlier = [(text: string) => text, withDashes].map((punctuated: typeof withDashes) =>
  numbering(
    (heading) => slug(punctuated(withoutAttributes(heading, /./), heading)).replace(/[A-Z]/g, (letter) => letter.toLowerCase()),
    {
      collides: true,
    },
  ),
)

/** They add no page and no heading. */
const KNOWN_PREPROCESSORS =
  /^(links|index|toc|mermaid|katex|admonish|alerts|gettext|open-on-gh|svgbob|graphviz|plantuml|pagetoc|last-changed)$/

export const mdbook: SiteGenerator = {
  name: "mdbook",
  config: /(^|\/)book\.toml$/,
  read: (config) => {
    const { snapshot, files } = config
    const content = contentFolder(config, "src", "src")
    const summary = joined(content, "SUMMARY.md")
    const fields = files[0] === undefined ? {} : fieldsAt(snapshot, files[0])
    const html = recordOf(recordOf(fields?.output).html)
    const doubt = fields
      ? unmodelled(
          "preprocessor",
          Object.keys(recordOf(fields.preprocessor)).filter((name) => !KNOWN_PREPROCESSORS.test(name)),
        )
      : UNREADABLE
    const first = (): string => joined(content, snapshot.facts(summary)?.links[0]?.url ?? "")
    return {
      content: [content],
      statics: [content],
      routes: ({ name }) => [
        `/${withoutExtension(name).replace(/(^|\/)readme$/i, "$1index")}`,
        // The first chapter is also written as the book's index.
        ...(joined(content, name) === first() ? ["/index"] : []),
      ],
      generated: [/^\/(print|toc)?$/, routePattern(Object.keys(recordOf(html.redirect)))],
      base: textsOf(html["site-url"])[0],
      sharesHost: true,
      linksByAddress: true,
      summary,
      slugger: current,
      otherSluggers: earlier,
      hasLabel: (fragment) => fragment.startsWith("admonition-"),
      unknownRoutes: doubt,
      unknownFiles: (path) =>
        isInside(path, content) ? undefined : "it leaves the book, and another may be served beside it",
      unknownIds: () => doubt,
    }
  },
}
