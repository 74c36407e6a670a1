import { joined, withoutExtension } from "../../../base/paths.js"
import { contentFolder, numbering, type SiteGenerator } from "./site.js"

/** Letters, digits, `_` and `-` stay, and each space becomes a hyphen. */
const slug = (text: string): string =>
  text
    .trim()
    .replace(/[^\p{Alphabetic}\p{N}_\s-]/gu, "")
    .replace(/\s/g, "-")
    .replace(/[A-Z]/g, (letter) => letter.toLowerCase())

export const mdbook: SiteGenerator = {
  name: "mdbook",
  config: /(^|\/)book\.toml$/,
  read: (config) => {
    const content = contentFolder(config, "src", "src")
    return {
      content: [content],
      statics: [content],
      routes: ({ name }) => [`/${withoutExtension(name).replace(/(^|\/)readme$/i, "$1index")}`],
      summary: joined(content, "SUMMARY.md"),
      slugger: numbering(slug),
      unknown: /^\[output\.html\.redirect\]/m.test(config.text) ? "it has redirects" : undefined,
      generated: /^\/print$/,
    }
  },
}
