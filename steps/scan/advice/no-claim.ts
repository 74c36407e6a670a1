import type { Name } from "../../../repository/names/definitions.js"
import { anyName, definitionFinder } from "../../../repository/names/definitions.js"
import type { Language } from "../../../repository/names/languages.js"
import { LANGUAGES } from "../../../repository/names/languages.js"
import { linesOf } from "../../../repository/read/text-file.js"
import type { Facts } from "../../../services/markdown/facts.js"
import { sourceOf } from "../../../services/markdown/source.js"
import { isDated, sectionsAround } from "./stale-evidence.js"

/** Where a document uses a name and claims nothing about today's code. */

const OF_THE_PAST =
  /\b(removed|deleted|dropped|retired|deprecated|obsolete|legacy|formerly|previously|no longer|used to|renamed|replaced (by|with)|replaces|superseded|instead of|old(er)?|prior to|before v?\d|until v?\d|do not (create|use)|don't (create|use)|never use|migrat(e|ing) from|historical)\b|已?(删除|刪除|移除|废弃|棄用)|廃止|削除|❌/i

/** An item that tells what was done. */
const OF_A_CHANGE = /^\s*([-*+]|\d+\.) \W*(Added|Created|Fixed|Implemented)\b/

const OF_A_VERSION =
  /(^\W*|\b(in|since|of|for) )v(ersion )?\d+\.[\dx]|\b(before|history|evolution|changelog|what'?s new|breaking changes|migrat(ion|ing)|upgrading)\b/im

/** The text says, on that line or near it, that the thing is gone, or the section is about an earlier version. */
export const speaksOfThePast = (text: string, facts: Facts, line: number): boolean => {
  const lines = linesOf(text)
  const { lineAt } = sourceOf(text, 0)
  const block = facts.codeBlocks.find(({ start, end }) => lineAt(start) <= line && line <= lineAt(end))
  const isListed = (at: number): boolean => /^\s*([-*+|]|\d+\.)/.test(lines[at - 1] ?? "")
  // A list's other items and a table's other rows are about other things; the sentence that leads to them is not.
  let first = block ? lineAt(block.start) : line
  while (!block && isListed(first) && first > line - 12) first--
  const near = [
    line,
    ...[line - 1, line + 1].filter((at) => !isListed(at)),
    ...(first < line ? [first, first - 1, first - 2] : []),
  ]
  const words = near.map((at) => (lines[at - 1] ?? "").replace(/`[^`]*`/g, " ")).join("\n")
  const above = sectionsAround(facts, line)
    .map((heading) => heading.text)
    .join("\n")
  return (
    OF_THE_PAST.test(`${words}\n${above}`) ||
    OF_A_VERSION.test(above) ||
    OF_A_CHANGE.test(lines[line - 1] ?? "") ||
    isDated(facts, line, lines[line - 1] ?? "")
  )
}

/** The document's own example defines it, or takes it from another package. */
export const isExamplesOwn = (text: string, { codeBlocks }: Facts, name: Name): boolean =>
  codeBlocks.some(({ start, end }) => {
    const [opening = "", ...lines] = linesOf(text.slice(start, end))
    const language = Object.values<Language>(LANGUAGES).find(({ fences }) =>
      fences.test(opening.replace(/^\W+|\s.*/g, "").toLowerCase()),
    )
    if (!language || !lines.some((line) => line.includes(name.name))) return false
    const whole = anyName([name.name])
    const declares = new RegExp(
      String.raw`\b(const|let|var|function|def|func|class)\b[^=(]*${whole.source}|^(import|from|use) (?!.*["' ][.~@]/|\.).*${whole.source}`,
    )
    const reads =
      name.kind === "environment variable" &&
      language === LANGUAGES.shell &&
      lines.some((line) => line.includes(`$${name.name}`) || line.includes(`\${${name.name}`))
    // A signature with no body is a line of reference, which says that the code has it.
    const trimmed = lines.map((line) => line.trim()).filter((line) => !/^(func|type) [^{=]*[^{=(,]$|^\/\//.test(line))
    return (
      reads ||
      (name.kind === "symbol" && trimmed.some((line) => declares.test(line))) ||
      definitionFinder([name])(trimmed.join("\n"), language).size > 0
    )
  })
