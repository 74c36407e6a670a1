import { posix } from "node:path"
import { below, joined, nameOf, parentOf, withoutExtension } from "../../../base/paths.js"
import { githubSlugger } from "./github.js"
import { optionsIn, type SiteGenerator, textsOf } from "./site.js"

/** `02-guide` is `guide`, but a date or a version keeps its digits. */
const unnumbered = (name: string): string =>
  /^\d+[-_.]\d/.test(name) ? name : name.replace(/^\d+\s*[-_.]+\s*(?=[^-_.\s])/, "")

/** A document's address within its docs plugin. */
const slugOf = (name: string, frontMatter: Readonly<Record<string, unknown>>): string => {
  const [folder, stem] = [parentOf(name), withoutExtension(nameOf(name))]
  const [slug] = textsOf(frontMatter.slug)
  const isIndex = ["index", "readme", nameOf(folder).toLowerCase()].includes(stem.toLowerCase())
  const own = slug ?? (isIndex ? "" : (textsOf(frontMatter.id)[0] ?? unnumbered(stem)))
  return own.startsWith("/") ? own : posix.join("/", ...folder.split("/").map(unnumbered), own)
}

const postOf = (name: string, frontMatter: Readonly<Record<string, unknown>>): string =>
  textsOf(frontMatter.slug)[0] ??
  withoutExtension(name)
    .replace(/\/index$/, "")
    .replace(/(\d{4})[-/](\d\d?)[-/](\d\d?)[-/]?/, "$1/$2/$3/")

export const docusaurus: SiteGenerator = {
  name: "docusaurus",
  config: /(^|\/)docusaurus\.config\.[cm]?[jt]s$/,
  read: ({ root, text, snapshot, content }) => {
    const [blog, pages, versions] = [joined(root, "blog"), joined(root, "src/pages"), joined(root, "versioned_docs")]
    const named = optionsIn(text, "path")
      .map((path) => joined(root, path))
      .filter((path) => path !== root && snapshot.isDirectory(path))
    const snapshots = [
      ...new Set(snapshot.under(versions).map((path) => `${versions}/${below(versions, path).split("/")[0]}`)),
    ]
    const translations = [
      ...new Set(
        snapshot
          .under(joined(root, "i18n"))
          .flatMap((path) => /^.*\/docusaurus-plugin-content-docs[^/]*\/[^/]+(?=\/)/.exec(path) ?? []),
      ),
    ]
    // Which option belongs to which plugin takes running the config, so each docs folder answers under every prefix.
    const prefixes = [...optionsIn(text, "routeBasePath"), "docs"]
    const plugins = /plugin-content-(docs|blog)|client-redirects|openapi|typedoc|createRedirects/.test(text)
    const reactPages = snapshot
      .under(pages)
      .filter((path) => /\.[jt]sx?$/.test(path))
      .map((path) => withoutExtension(below(pages, path)).replace(/\/?index$/, ""))
    return {
      content: [
        ...(content ? [content] : []),
        ...named,
        joined(root, "docs"),
        ...snapshots,
        ...translations,
        blog,
        pages,
      ],
      statics: [joined(root, "static"), root],
      routes: ({ name, folder, frontMatter }) => {
        const version = folder.startsWith(`${versions}/`) ? nameOf(folder).replace(/^version-/, "") : "next"
        const docs = [version, ""].flatMap((part) =>
          prefixes.map((prefix) =>
            posix.join("/", prefix, snapshots.length > 0 ? part : "", slugOf(name, frontMatter)),
          ),
        )
        const post = ["blog", ...prefixes].map((prefix) => posix.join("/", prefix, postOf(name, frontMatter)))
        const urls =
          folder === blog ? post : folder === pages ? [`/${withoutExtension(name).replace(/(^|\/)index$/, "")}`] : docs
        // Whether an address ends in a slash depends on the host.
        return urls.flatMap((url) => [url, `${url}/`.replace("//", "/")])
      },
      idOf: ({ name, frontMatter }) =>
        joined(
          ...parentOf(name).split("/").map(unnumbered),
          textsOf(frontMatter.id)[0] ?? unnumbered(withoutExtension(nameOf(name))),
        ),
      slugger: githubSlugger,
      base: optionsIn(text, "baseUrl")[0],
      unknown: plugins ? "its plugins add routes" : undefined,
      generated: new RegExp(
        `/(category|tags|blog|search)(/|$)|\\.(xml|txt)$|^/(${reactPages.map((page) => page.replace(/\W/g, ".")).join("|")})$`,
      ),
    }
  },
}
