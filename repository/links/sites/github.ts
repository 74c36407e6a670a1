import { slug } from "github-slugger"
import { numbering, type Slugger } from "./site.js"

const ASCII = /^[ -~]*$/

/** The library's pattern lists all of Unicode, and takes several times as long on plain text. */
const slugOf = (text: string): string =>
  ASCII.test(text)
    ? text
        .toLowerCase()
        .replace(/[^\w -]+/g, "")
        .replaceAll(" ", "-")
    : slug(text)

export const githubSlugger: Slugger = numbering(slugOf)
