/** The bucket that a document's place, name and opening suggest. It is shown to whoever decides, and moves nothing. */

import { below, nameOf } from "../../../base/paths.js"
import { englishFor } from "../../../base/words.js"
import type { Outline } from "../outline.js"
import { withoutCode } from "../prose.js"

export const BUCKETS = ["product", "logs", "archive"] as const
export type Bucket = (typeof BUCKETS)[number]

export const HOLDS: Readonly<Record<Bucket, string>> = {
  product: "what is current",
  logs: "records that still matter",
  archive: "what is finished with",
}

/** As a person may type it. */
export const bucketOf = (text: string | null | undefined): Bucket | undefined =>
  BUCKETS.find((bucket) => bucket === text?.trim().toLowerCase())

const OLD_FOLDER = /(?:^|\/)(archive|old|reports?|phases?)\//i
// Capitals only: in lower case these words mostly describe something else. FROZEN means locked, and so is absent.
const DEAD = new RegExp(String.raw`\b(CLOSED|ARCHIVAL|ARCHIVED|${englishFor("replaced", "refuted").toUpperCase()})\b`)
const PASSING_NAME = /^(REPORT|STATUS|SUMMARY|FIX|PHASE|SPRINT|DRAFT|WIP|OLD|TEMP)[-_]/
const RECORD_NAME = /(?<![A-Za-z\d])(PREREG|LEARNINGS|REPORT|RESULTS|POSTMORTEM|RETRO)(?![A-Za-z\d])/
const INCLUDE = /^(--8<--.*|\{%.*%\}|\{\{.*\}\}|<!--\s*@?include.*-->|\[[^\]]*\]\([^)]*\))$/i

export const priorOf = (
  { path, title, lines, facts }: Outline,
  root: string,
): { suggested: Bucket; reason: string } => {
  const opening = withoutCode(lines.slice(0, 20).join(""), facts).slice(0, 2000)
  const signs = [
    ["archive", OLD_FOLDER.exec(below(root, path)), "it is in a folder named"],
    ["archive", DEAD.exec(opening), "its opening says"],
    ["archive", PASSING_NAME.exec(nameOf(path)), "its name starts with"],
    ["logs", RECORD_NAME.exec(nameOf(path)), "its name says"],
  ] as const
  for (const [suggested, match, words] of signs) if (match) return { suggested, reason: `${words} ${match[1]}` }
  const said = lines.map((line) => line.trim()).filter(Boolean)
  const isStub = said.length > 0 && said.length <= 3 && said.every((line) => INCLUDE.test(line))
  const reason = title ? "no sign of being history" : isStub ? "it only includes another file" : "no title, and no sign"
  return { suggested: "product", reason }
}
