import { posix } from "node:path"
import { nameOf, parentOf, withoutExtension } from "../../../base/paths.js"
import { fieldOf } from "../../../services/markdown/front-matter.js"
import { type Fields, recordOf, textsOf, wordsOf } from "./config.js"
import { type Page, rooted } from "./site.js"

export interface Routing {
  /** The default one first. */
  readonly languages: ReadonlyArray<string>
  readonly languageOfFolder: ReadonlyMap<string, string>
  readonly permalinks: Fields
  readonly removesAccents: boolean
  /** The nearest folder, of this one and those above it, that is a section. */
  readonly sectionOf: (content: string, folder: string) => string
}

const ALLOWED = /[^\p{L}\p{N}\p{M}._/\\#+~@%\s-]/gu

/** A run of spaces becomes one hyphen, unless one is there already. */
export const urlized = (text: string): string =>
  text
    .replace(ALLOWED, "")
    .trim()
    .replace(/(-?)\s+(-?)/g, (_, before, after) => before + after || "-")
    .toLowerCase()

const withoutAccents = (text: string): string =>
  text
    .normalize("NFD")
    .replace(/\p{Mn}/gu, "")
    .normalize()

const TOKEN = /:([a-z]+(?:\[[^\]]*\])?|\d+)/g

const tokensOf = (path: string, { frontMatter }: Pick<Page, "frontMatter">): Record<string, string | undefined> => {
  const field = (name: string): string | undefined => wordsOf(fieldOf(frontMatter, name))[0]
  const [, year, month, day] = /^(\d{4})-(\d\d)-(\d\d)/.exec(field("date") ?? field("publishDate") ?? "") ?? []
  const [file, slug, title] = [nameOf(path), field("slug"), field("title") ?? ""]
  return {
    year,
    month,
    day,
    title,
    slug: slug ?? title,
    filename: file,
    contentbasename: file,
    slugorfilename: slug ?? file,
    slugorcontentbasename: slug ?? file,
    section: path.split("/")[0],
    sections: "",
  }
}

export const patternsIn = (permalinks: unknown): Array<string> =>
  typeof permalinks === "object" && permalinks ? Object.values(permalinks).flatMap(patternsIn) : textsOf(permalinks)

export const isKnownPattern = (pattern: string): boolean =>
  [...pattern.matchAll(TOKEN)].every(([, token = ""]) => token in tokensOf("", { frontMatter: {} }))

export const hugoRoutes = (routing: Routing, page: Page): Array<string> => {
  const { languages, languageOfFolder, permalinks, removesAccents, sectionOf } = routing
  const field = (name: string): Array<string> => wordsOf(fieldOf(page.frontMatter, name))
  const stem = withoutExtension(page.name)
  const suffix = languages.find((language) => stem.toLowerCase().endsWith(`.${language}`))
  const plain = suffix ? withoutExtension(stem) : stem
  const language = suffix ?? languageOfFolder.get(page.folder) ?? languages[0] ?? ""
  const [path, isSection] = [plain.replace(/(^|\/)_?index$/, ""), nameOf(plain) === "_index"]

  const patterns = isSection ? recordOf(permalinks.section) : { ...permalinks, ...recordOf(permalinks.page) }
  const [pattern] = textsOf(patterns[path.includes("/") || isSection ? (path.split("/")[0] ?? "").toLowerCase() : "/"])
  const tokens: ReturnType<typeof tokensOf> = {
    ...tokensOf(path, page),
    sections: isSection ? path : sectionOf(page.folder, parentOf(path)),
  }
  const [slug] = field("slug")
  const built = pattern
    ? [pattern.replace(TOKEN, (_, token: string) => tokens[token] ?? "")]
    : slug === undefined
      ? [path]
      : [`${parentOf(path)}/${slug}`, ...(isSection ? [path] : [])]
  // Since 0.123 a file's spaces become hyphens before anything is dropped. The last is for `disablePathToLower`.
  const spellings = built
    .map(removesAccents ? withoutAccents : (url) => url)
    .flatMap((url) => [
      ...(pattern || slug ? [] : [urlized(url.replaceAll(" ", "-"))]),
      urlized(url),
      url.replaceAll(" ", "-"),
    ])
  const own = field("url").length > 0 ? field("url") : spellings
  const urls = own.map((url) => rooted(url.endsWith(".html") ? url : `${url}/`))
  const aliases = field("aliases").map((alias) => posix.resolve(posix.dirname(urls[0] ?? "/"), alias))
  const prefixed = (url: string): Array<string> =>
    language === languages[0]
      ? [url, `/${language}${url}`]
      : [`/${language}${url}`, ...(field("url").length > 0 || aliases.includes(url) ? [url] : [])]
  return [...new Set([...urls, ...aliases].flatMap(prefixed))]
}
