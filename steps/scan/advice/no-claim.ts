import type { Name } from "../../../repository/names/definitions.js"
import { anyName, definitionFinder } from "../../../repository/names/definitions.js"
import type { Language } from "../../../repository/names/languages.js"
import { LANGUAGES } from "../../../repository/names/languages.js"
import { linesOf } from "../../../repository/read/text-file.js"
import type { Facts } from "../../../services/markdown/facts.js"
import { sourceOf } from "../../../services/markdown/source.js"
import { disowns, isDated, sectionsAround, tellsOfThePast } from "./stale-evidence.js"

/** Where a document uses a name and claims nothing about today's code. */

/** An item that tells what was done. */
const OF_A_CHANGE = /^\s*([-*+]|\d+\.) \W*(Added|Created|Fixed|Implemented)\b/

const OF_ANOTHER_TIME =
  /(^\W*|\b(in|since|of|for) )v(ersion )?\d+\.[\dx]|^\W*before( ?[(:/]| (and|vs)\b|\W*$)|\b(history|evolution|changelog|what'?s new|breaking changes|migrat(ion|ing)|upgrading|not to do|anti-?patterns?|don'ts)\b/im

/** An example of style makes its names up. */
const OF_STYLE = /(\/\/|#)\W*(good|bad|wrong|correct|safe|unsafe)\b|❌/i

/** The text says, on that line or near it, that the thing is gone or forbidden, or the section is about an earlier version. */
export const speaksOfThePast = (text: string, facts: Facts, line: number): boolean => {
  const lines = linesOf(text)
  const { lineAt } = sourceOf(text, 0)
  const block = facts.codeBlocks.find(({ start, end }) => lineAt(start) <= line && line <= lineAt(end))
  const isListed = (at: number): boolean => /^\s*([-*+|]|\d+\.)/.test(lines[at - 1] ?? "")
  const sections = sectionsAround(facts, line)
  // A list's other items and a table's other rows are about other things; the sentence that leads to them is not.
  let first = block ? lineAt(block.start) : line
  while (!block && isListed(first) && first > line - 12) first--
  const near = [
    ...[line - 1, line + 1].filter((at) => !isListed(at)),
    ...(first < line ? [first, first - 1, first - 2] : []),
  ].filter((at) => at > (sections[0]?.line ?? 0))
  const own = lines[line - 1] ?? ""
  const above = sections.map((heading) => heading.text).join("\n")
  return (
    disowns(own) ||
    [above, ...near.map((at) => lines[at - 1] ?? "")].some(tellsOfThePast) ||
    OF_ANOTHER_TIME.test(above) ||
    OF_A_CHANGE.test(own) ||
    (block !== undefined && OF_STYLE.test(text.slice(block.start, block.end))) ||
    isDated(facts, line, own)
  )
}

/** The line names a package that the project depends on, which is then where the name lives. */
export const isOfDependency = (line: string, manifests: string): boolean =>
  (line.match(/(?<=[`/])(@[\w-]+\/[\w-]+|[a-z]\w+(-\w+)+)(?=[`/])/g) ?? []).some((name) =>
    new RegExp(String.raw`["/]${name}(":| v\d)|^${name} =`, "m").test(manifests),
  )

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
      String.raw`\b(const|let|var|function|def|func|class|private|protected)\b[^=(]*${whole.source}|^(import|from|use) (?!.*["' ][.~@]/|\.).*${whole.source}`,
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
