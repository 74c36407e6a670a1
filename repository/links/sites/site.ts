import { joined, withoutExtension } from "../../../base/paths.js"
import type { Facts } from "../../../services/markdown/facts.js"
import type { Snapshot } from "../../snapshot/snapshot.js"
import { GeneratorName } from "./setting.js"

/** Gives each heading of one page its id, in order. */
export type Slugger = () => (text: string) => string

export interface Site {
  /** The folders whose Markdown it publishes. */
  readonly content: ReadonlyArray<string>
  /** Which of the documents there are pages; all, unless given. */
  readonly publishes?: (path: string) => boolean
  /** The folders that a link starting with `/` finds files in. */
  readonly statics: ReadonlyArray<string>
  /**
   * A page's addresses, each starting with `/`, the usual one first. One that ends in a slash is served as a folder,
   * which decides where its relative links start.
   */
  readonly routes: (page: {
    readonly name: string
    readonly folder: string
    readonly frontMatter: Facts["frontMatter"]
  }) => ReadonlyArray<string>
  /** What a sidebar calls a page, where that is not its path. */
  readonly idOf?: (page: { readonly name: string; readonly frontMatter: Facts["frontMatter"] }) => string
  /** A document that may hold nothing but links to pages, or the site does not build. */
  readonly summary?: string
  /** Absent when the site's own code makes its ids. */
  readonly slugger: Slugger | undefined
  /** The path that the whole site is served under. */
  readonly base?: string
  /** Why it may have any number of routes that cannot be known without running code. */
  readonly unknown?: string
  /** Routes that it serves with no page behind them. */
  readonly generated?: RegExp
  /** It also writes pages under names that end in `.md`, so that a missing file proves nothing. */
  readonly writesPages?: (path: string) => boolean
}

export interface Config {
  readonly root: string
  readonly files: ReadonlyArray<string>
  /** Empty for a site that only the settings name. */
  readonly text: string
  readonly snapshot: Snapshot
  /** The folder of pages that the settings name. */
  readonly content?: string
}

export interface SiteGenerator {
  readonly name: GeneratorName
  /** Matches the end of a config file's path; what comes before is the site's root. */
  readonly config: RegExp
  /** For a config file with a common name: whether it is this generator's. */
  readonly recognises?: (config: Config) => boolean
  readonly read: (config: Config) => Site
}

/** The literal values of an option in a config file that is code, or in YAML or TOML. Commented lines do not count. */
export const optionsIn = (text: string, name: string): Array<string> =>
  [
    ...text.matchAll(
      new RegExp(
        String.raw`^(?![ \t]*(?:#|//|\*))(?:.*[\s{,])?["']?${name}["']?\s*[:=][ \t]*(?:"([^"]*)"|'([^']*)'|([\w./-]+)[ \t]*(?:#.*)?\r?$)`,
        "gm",
      ),
    ),
  ].map((match) => match[1] ?? match[2] ?? match[3] ?? "")

export const contentFolder = (config: Config, option: string, fallback: string): string =>
  config.content ?? joined(config.root, optionsIn(config.text, option)[0] ?? fallback)

/** `a/b.md` is `/a/b/`, and an index page is its folder. */
export const folderRoute = (name: string, index: RegExp): string => `/${withoutExtension(name)}/`.replace(index, "/")

export const textsOf = (value: unknown): Array<string> => [value].flat().filter((each) => typeof each === "string")

/** Numbers repeated ids from 1. */
export const numbering =
  (slug: (text: string) => string, separator = "-"): Slugger =>
  () => {
    const next = new Map<string, number>()
    return (text) => {
      const plain = slug(text)
      let id = plain
      for (let count = next.get(plain) ?? 1; next.has(id); count++) {
        id = `${plain}${separator}${count}`
        next.set(plain, count + 1)
      }
      next.set(id, 1)
      return id
    }
  }
