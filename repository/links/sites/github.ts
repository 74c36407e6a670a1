import { slug } from "github-slugger"
import { numbering, type Slugger } from "./slugs.js"

const ASCII = /^[ -~]*$/

/** The library's pattern lists all of Unicode, and takes several times as long on plain text. */
export const githubSlug = (text: string): string =>
  ASCII.test(text)
    ? text
        .toLowerCase()
        .replace(/[^\w -]+/g, "")
        .replaceAll(" ", "-")
    : slug(text)

export const githubSlugger: Slugger = numbering(({ text }) => githubSlug(text))
