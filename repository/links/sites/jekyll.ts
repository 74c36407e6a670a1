import { joined, nameOf, withoutExtension } from "../../../base/paths.js"
import { githubSlugger } from "./github.js"
import { contentFolder, folderRoute, optionsIn, type SiteGenerator, textsOf } from "./site.js"

const POST = /^(\d{4})-(\d\d)-(\d\d)-(.*)$/

export const jekyll: SiteGenerator = {
  name: "jekyll",
  config: /(^|\/)_config\.ya?ml$/,
  read: (config) => {
    const content = contentFolder(config, "source", ".")
    const custom =
      /^(collections|permalink|paginate|defaults)\s*:|jekyll-archives/m.test(config.text) ||
      config.snapshot.isDirectory(joined(content, "_plugins"))
    const html = config.snapshot.under(content).some((path) => path.endsWith(".html") && !/(^|\/)_/.test(path))
    return {
      content: [content],
      statics: [content],
      routes: ({ name, frontMatter }) => {
        const [, year, month, day, title] =
          (name.includes("_posts/") && POST.exec(withoutExtension(nameOf(name)))) || []
        const categories = textsOf(frontMatter.categories ?? frontMatter.category).flatMap((names) =>
          names.toLowerCase().split(" "),
        )
        const own = title
          ? [`/${[...categories, year, month, day, title].join("/")}`]
          : [`/${withoutExtension(name)}`, folderRoute(name, /\/(index|README)\/$/)]
        return [...textsOf(frontMatter.permalink), ...own, ...textsOf(frontMatter.redirect_from)].map((url) =>
          url.replace(/^\/?/, "/"),
        )
      },
      // Jekyll runs kramdown with its GFM parser, whose ids are GitHub's.
      slugger: /^\s*input:\s*kramdown/im.test(config.text) ? undefined : githubSlugger,
      base: optionsIn(config.text, "baseurl")[0],
      unknown: custom || html ? "it has collections, permalinks, plugins or HTML pages" : undefined,
      generated: /^\/assets\/|\.xml$/,
    }
  },
}
