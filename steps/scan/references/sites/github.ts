import { slug } from "github-slugger"
import { numbering, type Slugger } from "./site.js"

export const githubSlugger: Slugger = numbering((text) => slug(text))
