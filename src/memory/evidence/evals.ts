import { nameOf } from "../../../base/paths.js"
import type { Snapshot } from "../../../repository/snapshot/snapshot.js"
import { fieldOf } from "../../../services/markdown/front-matter.js"

export const CASES = "ai/evals/cases"

const HEAD_LINES = 40

export interface EvalCoverage {
  readonly cases: number
  readonly case_files: ReadonlyArray<string>
  readonly guards: ReadonlyArray<string>
  /** The project's own patterns and rules. */
  readonly units: ReadonlyArray<string>
  readonly guarded: ReadonlyArray<string>
  readonly unguarded: ReadonlyArray<string>
}

/** Not read as YAML, because a case may have its `guards:` outside any front matter. */
const guardsIn = (text: string): Array<string> => {
  const head = text.split(/\r?\n/, HEAD_LINES).join("\n").replace(/ #.*/g, "")
  const [, inline = "", block = ""] = /^\uFEFF?guards:[ \t]*(\[[^\]]*\]|.*)((?:\n[ \t]*- .*)*)/im.exec(head) ?? []
  return `${inline}${block}`
    .split(/[,\n]/)
    .map((item) => item.replace(/^\s*- |[[\]"'`]/g, "").trim())
    .filter(Boolean)
}

export const evalCoverageOf = (snapshot: Snapshot): EvalCoverage => {
  const documentsIn = (folder: string): Array<string> =>
    snapshot.under(folder).filter((path) => path.endsWith(".md") && !/^(_|README\.md$)/i.test(nameOf(path)))
  const cases = documentsIn(CASES)
  const guards = [...new Set(cases.flatMap((path) => guardsIn(snapshot.text(path) ?? "")))].sort()
  const units = [...documentsIn(".claude/rules"), ...documentsIn("ai/patterns")].filter(
    (path) => fieldOf(snapshot.facts(path)?.frontMatter ?? {}, "pack") === undefined,
  )
  const isGuarded = (unit: string): boolean => guards.some((guard) => unit.includes(guard))
  return {
    cases: cases.length,
    case_files: cases,
    guards,
    units,
    guarded: units.filter(isGuarded),
    unguarded: units.filter((unit) => !isGuarded(unit)),
  }
}
