import { joined, withoutExtension } from "../../../base/paths.js"
import type { SiteGenerator } from "./site.js"

/** Generators whose routes we do not model. Only their links to Markdown files are judged. */
export const other: SiteGenerator = {
  name: "other",
  config:
    /(^|\/)(\.vuepress\/config\.\w+|(source|next|gatsby|astro|nuxt|eleventy|rspress|svelte)[.-]config\.[cm]?[jt]s|\.eleventy\.js|docfx\.json|mint\.json|docs\.json|conf\.py|\.gitbook\.yaml|_sidebar\.md|_quarto\.yml|zensical\.toml)$/,
  recognises: ({ root, text, snapshot }) =>
    // An application at the root says nothing about how the repository's documents are read.
    root !== "" ||
    /mintlify|docfx|sphinx|"build"\s*:/i.test(text) ||
    ["content", "src/content"].some(snapshot.isDirectory),
  read: ({ root, content }) => ({
    content: [content ?? root],
    publishes: (path) => content !== undefined || !/(^|\/)(readme|contributing|agents|claude)\.md$/i.test(path),
    statics: [joined(root, "public"), joined(root, "static"), root],
    routes: ({ name }) => [`/${withoutExtension(name)}`],
    slugger: undefined,
    unknown: "its generator is not one that we model",
  }),
}
