/** Docs are often built by a site in another repository. What only such a site could serve is in doubt. */

import type { Facts } from "../../../services/markdown/facts.js"
import { isMarkdown } from "../../../services/markdown/markdown.js"
import type { Snapshot } from "../../snapshot/snapshot.js"
import { namesFile } from "./routing.js"
import type { Doubt } from "./site.js"

const OF_A_PAGE =
  /^(layout|permalink|slug|weight|linkTitle|nav_order|sidebar_\w+|sidebarTitle|page_title|menu|redirect_from|ms\.\w+)$/

const DOUBT = "it is written for a site whose configuration is not here"

const isPage = (path: string, { frontMatter }: Facts): boolean =>
  path.endsWith(".mdx") || Object.keys(frontMatter).some((key) => OF_A_PAGE.test(key))

export const unseenRouteDoubt = (snapshot: Snapshot, from: string, path: string): Doubt | undefined => {
  const facts = snapshot.facts(from)
  const rooted = path.startsWith("/")
  if (!facts || (namesFile(path) && !rooted)) return undefined
  if (isPage(from, facts)) return DOUBT
  // All kinds of documents have a title, so there the link must look like an address too.
  const isAddress = namesFile(path)
    ? !isMarkdown(path) && !snapshot.isDirectory(path.split("/")[1] ?? "")
    : /^\/|\/$|\.html$/.test(path)
  return "title" in facts.frontMatter && isAddress ? DOUBT : undefined
}

export const unseenIdsDoubt = (page: string, facts: Facts): Doubt | undefined =>
  isPage(page, facts) ? DOUBT : undefined
