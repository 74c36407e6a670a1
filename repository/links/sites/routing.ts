import { posix } from "node:path"
import { climbsOut, joined, parentOf, withoutExtension } from "../../../base/paths.js"
import { isMarkdown } from "../../../services/markdown/markdown.js"
import type { Snapshot } from "../../snapshot/snapshot.js"
import { type FoundSite, routeKey } from "./find-sites.js"

export type Route =
  | { readonly kind: "served"; readonly path: string }
  | { readonly kind: "missing"; readonly meant: ReadonlyArray<string> }
  | { readonly kind: "unknowable" }

/** The address without the path that the whole site is served under. */
export const withoutBase = (site: FoundSite, url: string): string => {
  const base = routeKey(posix.join("/", site.base ?? ""))
  return base !== "/" && `${url}/`.startsWith(`${base}/`) ? url.slice(base.length) || "/" : url
}

/** Where a page's relative links start. */
export const folderOfUrl = (url: string): string => url.slice(0, url.lastIndexOf("/") + 1)

/** It ends in an extension that no route has. */
export const namesFile = (path: string): boolean => /\.(?!html$)[a-z]\w{0,7}$/i.test(path)

const pagesFor = (file: string): Array<string> =>
  [".md", ".mdx", "/index.md", "/index.mdx", "/README.md"].map((ending) => file.replace(/\.html$/, "") + ending)

/** A link on one of a site's pages may name a source file, a static file or an address. Any of them will do. */
export const followRoute = (snapshot: Snapshot, site: FoundSite, from: string, path: string): Route => {
  const rooted = path.startsWith("/")
  const urls = rooted
    ? [withoutBase(site, path), path]
    : site
        .urlsOf(from)
        .map((own) => joined(folderOfUrl(own), path))
        .filter((url) => !climbsOut(url))
        .map((url) => `/${url}`)
  const inRepository = rooted ? joined(path) : joined(parentOf(from), path)
  // With several versions of the docs, the page's own comes first.
  const folders = [...site.content.filter((folder) => from.startsWith(`${folder}/`)), ...site.content, ...site.statics]
  // Docusaurus also looks for a bare `a/b.md` from the content folder.
  const fromContent = site.generator === "docusaurus" && isMarkdown(path) && !path.startsWith(".") ? [path] : []
  const served = [...urls, ...fromContent].flatMap((url) => folders.map((folder) => joined(folder, url)))
  const files = [...new Set(rooted ? [...served, inRepository] : [inRepository, ...served])].filter(
    (file) => !climbsOut(file),
  )
  const isFile = (file: string): boolean => (snapshot.locate(file)?.kind ?? "directory") !== "directory"

  // A relative link to a Markdown file is turned into an address by the generator, so it must name that very file.
  const exact = !rooted && isMarkdown(path) && site.generator !== "docusaurus"
  const found = exact
    ? [inRepository, inRepository.replace(/index\.md$/, "README.md")].find(isFile)
    : (files.find(isFile) ??
      (isMarkdown(path) && !rooted
        ? undefined
        : urls.map((url) => site.pageAt(isMarkdown(url) ? withoutExtension(url) : url, from)).find(Boolean)) ??
      files.flatMap((file) => [`${file}.html`, `${file}/index.html`]).find(isFile) ??
      // A folder is a fine target where the page is read on GitHub.
      (snapshot.isDirectory(inRepository) ? inRepository : undefined))
  if (found !== undefined) return { kind: "served", path: found }

  const sourceFile = !rooted && (isMarkdown(path) || (namesFile(path) && site.generator !== "other"))
  const mayBeServed =
    urls.length === 0 || site.unknown !== undefined || urls.some((url) => site.generated?.test(routeKey(url)))
  if (climbsOut(inRepository) || site.writesPages?.(inRepository) || (mayBeServed && !sourceFile))
    return { kind: "unknowable" }
  return {
    kind: "missing",
    meant: exact ? [inRepository] : namesFile(path) ? files : [...files.flatMap(pagesFor), ...files],
  }
}
