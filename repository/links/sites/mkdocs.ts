import { withoutExtension } from "../../../base/paths.js"
import { contentFolder, folderRoute, numbering, optionsIn, type SiteGenerator } from "./site.js"

/** Python-Markdown's: ASCII word characters, with each run of spaces and hyphens as one hyphen. */
const slug = (text: string): string =>
  text
    .replace(/:[a-z][\w+-]*:/g, (icon, at: number) => (/\S/.test(text[at - 1] ?? "") ? icon : ""))
    .normalize("NFKD")
    .replace(/[^\w \t-]/g, "")
    .trim()
    .toLowerCase()
    .replace(/[-\s]+/g, "-")

export const mkdocs: SiteGenerator = {
  name: "mkdocs",
  config: /(^|\/)mkdocs(\.[\w-]+)?\.ya?ml$/,
  read: (config) => {
    const content = contentFolder(config, "docs_dir", "docs")
    const folders = optionsIn(config.text, "use_directory_urls")[0]?.toLowerCase() !== "false"
    const generates =
      /^\s*-?\s*(gen-files|api-autonav|autoapi|mkapi|monorepo|multirepo|mkdocs-jupyter|i18n|hooks|gallery)\b/m.test(
        config.text,
      )
    const redirected = [...config.text.matchAll(/^\s+["']?([^\s"':]+\.md)["']?\s*:/gm)].map(
      (match) => `${content}/${match[1]}`,
    )
    return {
      content: [content],
      statics: [content],
      routes: ({ name }) => [
        folders ? folderRoute(name, /\/(index|README)\/$/) : `/${withoutExtension(name).replace(/README$/, "index")}`,
      ],
      slugger: /^\s*(slugify|separator)\s*:\s*(!!|["']?[_.]["']?\s*$)/m.test(config.text)
        ? undefined
        : numbering(slug, "_"),
      base: optionsIn(
        config.text.replace(/^(site_url:\s*)["']?https?:\/\/[^/\s]+([^\s"']*)["']?/m, '$1"$2"'),
        "site_url",
      )[0],
      unknown:
        generates || redirected.length > 0 || /^\s*-\s*blog\b/m.test(config.text)
          ? "its plugins add routes"
          : undefined,
      writesPages: (path) =>
        (generates && !config.snapshot.isDirectory(path.slice(0, path.lastIndexOf("/")))) ||
        (generates && /\bi18n\b/.test(config.text)),
    }
  },
}
