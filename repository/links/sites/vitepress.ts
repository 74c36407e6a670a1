import { joined, withoutExtension } from "../../../base/paths.js"
import { contentFolder, numbering, optionsIn, type SiteGenerator } from "./site.js"

/** Accents go, each run of space and ASCII punctuation becomes one hyphen, and an id never starts with a digit. */
const slug = (text: string): string =>
  text
    .replace(/:[a-z][\w+-]*:/g, (emoji, at: number) => (/\S/.test(text[at - 1] ?? "") ? emoji : ""))
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\0-\x1f]/g, "")
    .split(/[\s!-/:-@[-`{-~“”‘’]+/)
    .filter(Boolean)
    .join("-")
    .replace(/^\d/, "_$&")
    .toLowerCase()

export const vitepress: SiteGenerator = {
  name: "vitepress",
  config: /(^|\/)\.vitepress\/config(\/index)?\.[cm]?[jt]s$/,
  read: (config) => {
    const content = contentFolder(config, "srcDir", ".")
    const dynamic = config.snapshot.under(content).some((path) => /\.paths\.m?[jt]s$/.test(path))
    return {
      content: [content],
      statics: [joined(content, "public")],
      routes: ({ name }) => [`/${withoutExtension(name)}`],
      slugger: /\bslugify\b/.test(config.text) ? undefined : numbering(slug),
      base: optionsIn(config.text, "base")[0],
      unknown: dynamic || /\brewrites\b/.test(config.text) ? "it has rewrites or dynamic routes" : undefined,
      // Written by the llms.txt and feed plugins.
      generated: /^\/llms[^/]*\.txt$|\.(rss|xml)$/,
    }
  },
}
