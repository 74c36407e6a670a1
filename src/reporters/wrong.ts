import { partition } from "effect/Array"
import { escapeGlob } from "../../base/glob.js"
import { foldersOf, isInside } from "../../base/paths.js"
import { counted, printable, shellQuoted } from "../../base/wording.js"
import { isAgentTooling } from "../../repository/documents/place.js"
import type { Finding } from "../../steps/scan/finding.js"
import { everyFindingRow } from "./findings.js"
import type { View } from "./layout.js"
import { section } from "./layout.js"

/** The part of the first screen that says what is no longer true. */

const SHOWN = [8, 7, 6, 5, 4, 3, 2, 1] as const
const CROWD = 20

/** The deepest folder that holds most of many findings. A project's own docs are never somebody else's to fix. */
const crowdedFolder = (findings: ReadonlyArray<Finding>): string | undefined => {
  const counts = new Map<string, number>()
  for (const folder of findings.flatMap(({ path }) => foldersOf(path)))
    counts.set(folder, (counts.get(folder) ?? 0) + 1)
  const [deepest] = [...counts]
    .filter(([, count]) => count >= CROWD && count > findings.length * 0.6)
    .map(([folder]) => folder)
    .sort((a, b) => b.length - a.length)
  return deepest === "docs" ? undefined : deepest
}

/** A few of each check, from many documents, and first from those that agents and newcomers read. */
const inTurn = (findings: ReadonlyArray<Finding>, crowded: string | undefined): Array<Finding> => {
  const turns = new Map<string, number>()
  const turnOf = (key: string): number => turns.set(key, (turns.get(key) ?? 0) + 1).get(key) ?? 0
  const readBy = ({ path }: Finding): number =>
    crowded && isInside(path, crowded)
      ? 3
      : /^(readme|claude|agents)\.md$/i.test(path)
        ? 0
        : isAgentTooling(path)
          ? 1
          : 2
  const ranked = (all: ReadonlyArray<Finding>, rank: (finding: Finding) => number): Array<Finding> =>
    all
      .map((finding) => ({ finding, rank: rank(finding) }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ finding }) => finding)
  const spread = ranked(findings, (finding) => readBy(finding) + 2 * turnOf(`${finding.check} ${finding.path}`))
  return ranked(spread, ({ check }) => turnOf(check))
}

const remedyFor = (findings: ReadonlyArray<Finding>): string | undefined => {
  const [guessed, proven] = partition(
    findings.flatMap(({ repair }) => repair ?? []),
    (repair) => repair.proven,
  )
  if (proven.length > 0)
    return `dochygiene fix mends ${proven.length < findings.length ? "at least " : ""}${proven.length}${guessed.length > 0 ? `, and with --guess ${guessed.length} more` : ""}`
  if (guessed.length > 0) return `dochygiene fix --guess mends ${guessed.length}`
  return findings.some(({ check }) => check.startsWith("broken-")) ? "dochygiene fix helps with the links" : undefined
}

/** Errors come before warnings. What a change broke is listed whole, and is never somebody else's to fix. */
export const wrongSection = (
  view: View,
  found: ReadonlyArray<Finding>,
  ofChange: boolean,
  room: number,
): Array<string> => {
  const findings = partition(found, ({ severity }) => severity !== "error").flat()
  const errors = findings.filter(({ severity }) => severity === "error").length
  const crowded = view.verbose || ofChange ? undefined : crowdedFolder(findings)
  const inFolder = findings.filter(({ path }) => crowded && isInside(path, crowded)).length
  const aboutCrowd =
    crowded &&
    `${crowded}/ holds ${inFolder} of them. If it is not yours to fix: dochygiene ignore ${shellQuoted(`${escapeGlob(crowded)}/`)}`
  const amounts = [
    errors > 0 && counted(errors, "error"),
    errors < findings.length && counted(findings.length - errors, "warning"),
  ]
  const documents = counted(new Set(findings.map(({ path }) => path)).size, "document")
  const showing = (shown: ReadonlyArray<Finding>): Array<string> => {
    const more = findings.length - shown.length
    const closing = [more > 0 && `… and ${more} more (--verbose)`, remedyFor(findings)].filter(Boolean).join(". ")
    return section(view, `Wrong (${amounts.filter(Boolean).join(" and ")} in ${documents})`, [
      ...everyFindingRow(view, shown),
      ...[closing, aboutCrowd].flatMap((note) => (note ? `  ${printable(note)}` : [])),
    ])
  }
  if (view.verbose || (ofChange && findings.length <= 30)) return showing(findings)
  const sample = inTurn(findings, crowded)
  const first = (count: number): Array<string> => {
    const chosen = new Set(sample.slice(0, count))
    return showing(findings.filter((finding) => chosen.has(finding)))
  }
  // One more row takes no more room than the line that would count it.
  const counts = findings.length === SHOWN[0] + 1 ? [findings.length, ...SHOWN] : SHOWN
  return first(counts.find((count) => first(count).length <= room) ?? 1)
}
