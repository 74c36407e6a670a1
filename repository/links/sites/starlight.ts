import { slug } from "github-slugger"
import { joined, withoutExtension } from "../../../base/paths.js"
import { githubSlugger } from "./github.js"
import { optionsIn, type SiteGenerator, textsOf } from "./site.js"

export const starlight: SiteGenerator = {
  name: "starlight",
  config: /(^|\/)astro\.config\.[cm]?[jt]s$/,
  recognises: ({ text }) => text.includes("@astrojs/starlight"),
  read: ({ root, text, snapshot, content }) => {
    const source = joined(root, optionsIn(text, "srcDir")[0] ?? "src")
    const custom = snapshot.isDirectory(joined(source, "pages")) || /\b(redirects|locales|plugins)\s*:/.test(text)
    return {
      content: [content ?? joined(source, "content/docs")],
      statics: [joined(root, "public")],
      routes: ({ name, frontMatter }) => {
        const id =
          textsOf(frontMatter.slug)[0] ??
          withoutExtension(name)
            .split("/")
            .map((segment) => slug(segment))
            .join("/")
        const url = `/${id}`.replace(/\/index$/, "")
        return [`${url}/`, url]
      },
      slugger: githubSlugger,
      base: optionsIn(text, "base")[0],
      unknown: custom ? "it has custom pages, redirects, locales or plugins" : undefined,
    }
  },
}
