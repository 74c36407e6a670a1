import { memoize } from "../../../base/memoize.js"
import { below, climbsOut, foldersOf } from "../../../base/paths.js"
import { isMarkdown } from "../../../services/markdown/markdown.js"
import type { Snapshot } from "../../snapshot/snapshot.js"
import { anyText } from "../../snapshot/snapshot.js"
import { docusaurus } from "./docusaurus.js"
import { hugo } from "./hugo.js"
import { jekyll } from "./jekyll.js"
import { mdbook } from "./mdbook.js"
import { mkdocs } from "./mkdocs.js"
import { other } from "./other.js"
import type { SiteSettings } from "./setting.js"
import { GeneratorName } from "./setting.js"
import type { Config, Site, SiteGenerator } from "./site.js"
import { starlight } from "./starlight.js"
import { vitepress } from "./vitepress.js"

/** Where two claim one folder, the earlier has it. */
const GENERATORS: Readonly<Record<GeneratorName, SiteGenerator>> = {
  vitepress,
  docusaurus,
  mkdocs,
  mdbook,
  starlight,
  hugo,
  jekyll,
  other,
}

export interface FoundSite extends Site {
  readonly generator: GeneratorName
  readonly root: string
  readonly configs: ReadonlyArray<string>
  readonly urlsOf: (page: string) => ReadonlyArray<string>
  /** The page at an address. Of several, one from the same content folder as `near` wins. */
  readonly pageAt: (url: string, near: string) => string | undefined
}

export interface Sites {
  readonly all: ReadonlyArray<FoundSite>
  readonly of: (path: string) => FoundSite | undefined
}

/** `/a`, `/a/`, `/a.html` and `/a/index.html` are one address. */
export const routeKey = (url: string): string =>
  url
    .normalize()
    .replace(/\.html$/, "")
    .replace(/(^|\/)index$/, "")
    .replace(/\/+$/, "") || "/"

const indexed = (snapshot: Snapshot, generator: SiteGenerator, config: Config): FoundSite => {
  const site = generator.read(config)
  const folderOf = (page: string): string | undefined =>
    ["", ...foldersOf(page)].findLast((folder) => site.content.includes(folder))
  const urlsOf = memoize((page: string) => {
    const folder = folderOf(page)
    if (folder === undefined || !isMarkdown(page)) return []
    return site.routes({
      name: below(folder, page),
      folder,
      frontMatter: snapshot.facts(snapshot.locate(page)?.path ?? page)?.frontMatter ?? {},
    })
  })
  const pages = memoize(() => {
    const at = memoize((_key: string): Array<string> => [])
    for (const page of new Set(site.content.filter((folder) => !climbsOut(folder)).flatMap(snapshot.under))) {
      for (const key of new Set(urlsOf(page).map(routeKey))) at(key).push(page)
    }
    return at
  })
  return {
    ...site,
    generator: generator.name,
    root: config.root,
    configs: config.files,
    urlsOf,
    pageAt: (url, near) => {
      const found = pages()(routeKey(url))
      return found.find((page) => folderOf(page) === folderOf(near)) ?? found[0]
    },
  }
}

/** Config files are read as text and never run. */
export const findSites = (snapshot: Snapshot, settings: SiteSettings): Sites => {
  const others = snapshot.paths.filter((path) => !path.endsWith(".md") || path.endsWith("_sidebar.md"))
  const all = Object.values(GENERATORS).flatMap((generator) => {
    const configs = new Map<string, Config>()
    for (const path of others) {
      const match = generator.config.exec(path)
      if (!match) continue
      // A site may spread its configuration over several files.
      const root = path.slice(0, match.index)
      const { files = [], text = "" } = configs.get(root) ?? {}
      configs.set(root, { root, snapshot, files: [...files, path], text: `${text}${anyText(snapshot, path)}\n` })
    }
    const named = settings.sites.filter((site) => site.generator === generator.name)
    const detected = [...configs.values()].filter(
      (config) => !settings.sites.some(({ root }) => root === config.root) && (generator.recognises?.(config) ?? true),
    )
    const given = named.map(({ root, content }) => ({
      files: [],
      text: "",
      ...configs.get(root),
      root,
      snapshot,
      content,
    }))
    return [...given, ...detected].map((config) => indexed(snapshot, generator, config))
  })
  const byFolder = new Map(all.toReversed().flatMap((site) => site.content.map((folder) => [folder, site] as const)))
  return {
    all,
    of: (path) => {
      const site =
        byFolder.size === 0
          ? undefined
          : ["", ...foldersOf(path)].map((folder) => byFolder.get(folder)).findLast(Boolean)
      return site && (site.publishes?.(path) ?? true) ? site : undefined
    },
  }
}
