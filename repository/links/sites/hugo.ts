import { joined, parentOf } from "../../../base/paths.js"
import { contentFolder, folderRoute, numbering, optionsIn, type SiteGenerator, textsOf } from "./site.js"

/** Goldmark's `github` type: letters, digits and `_` stay, and spaces become hyphens. */
const slug = (text: string): string =>
  text
    .trim()
    .replace(/[^\p{L}\p{Nd}_ -]/gu, "")
    .replaceAll(" ", "-")
    .toLowerCase() || "heading"

export const hugo: SiteGenerator = {
  name: "hugo",
  config: /(^|\/)(config\/_default\/)?(hugo|config)\.(toml|ya?ml|json)$/,
  recognises: ({ root, text, snapshot }) =>
    snapshot.isDirectory(joined(root, optionsIn(text, "contentDir")[0] ?? "content")) &&
    (/\bbaseURL\b|\bbaseurl\b/.test(text) ||
      ["toml", "yaml", "yml", "json"].some((type) => snapshot.kinds.has(joined(root, `hugo.${type}`)))),
  read: (config) => {
    const languages = optionsIn(config.text, "contentDir")
      .slice(1)
      .map((folder) => joined(config.root, folder))
    const content = [contentFolder(config, "contentDir", "content"), ...languages]
    const custom =
      /^\W*(permalinks|languages|module|mounts)\b/im.test(config.text) ||
      config.snapshot.under(joined(config.root, "config")).length > 1
    return {
      content,
      statics: [joined(config.root, "static"), joined(config.root, "assets"), ...content],
      routes: ({ name, frontMatter }) => {
        const own = folderRoute(name, /\/_?index\/$/)
        const slugged = textsOf(frontMatter.slug).map((last) => `${parentOf(own.slice(0, -1))}/${last}/`)
        const urls = [...textsOf(frontMatter.url), ...slugged, own, ...textsOf(frontMatter.aliases)]
        return urls
          .flatMap((url) => [url.toLowerCase().replaceAll(" ", "-"), url])
          .map((url) => url.replace(/^\/?/, "/"))
      },
      slugger: /auto(Heading)?IDType\W+(blackfriday|github-ascii)/i.test(config.text) ? undefined : numbering(slug),
      base: optionsIn(config.text, "baseURL")[0]?.replace(/^https?:\/\/[^/]*/, ""),
      unknown: custom ? "it has permalinks, languages or modules" : undefined,
      // Top-level sections and taxonomies get a list page with no file, and a theme brings its own assets.
      generated: /^\/(tags|categories)\/|^\/[^/.]*$|\.(xml|json|css|js)$/,
    }
  },
}
