import * as Effect from "effect/Effect"
import type { Files } from "../../../services/files/files.js"
import type { GitFailed } from "../../../services/git/errors.js"
import type { Git } from "../../../services/git/git.js"
import { memoize } from "../../../services/memoize.js"
import { isDeletion } from "../../classify/proposal.js"
import type { Entry } from "../../finalize/report.js"
import { goingTogether } from "../../finalize/survivors.js"
import { reasonsToAsk } from "../../finalize/tier.js"
import { byPath, foldersOf } from "../../load/paths.js"
import type { Refused } from "../../load/refused.js"
import { counted } from "../../load/wording.js"
import type { Scan } from "../../scan/scan.js"
import type { ValidReport } from "../../validate/validate.js"
import type { Plan, Skipped } from "../transact/plan.js"
import { type Deletable, extract, needsNoExtraction } from "./extraction.js"
import { holdsIn } from "./holds.js"
import { rearrange } from "./rearrange.js"
import { type Rechecked, recheck } from "./recheck.js"
import { spliced } from "./splice.js"

type Planning = Effect.Effect<Plan, Refused | GitFailed, Git | Files>

const unconfirmed = (entry: Entry): Skipped => ({
  path: entry.path,
  reason: "needs-confirmation",
  detail: reasonsToAsk(entry).join("; "),
})

const subjectOf = (deletions: number, edits: number): string =>
  [
    deletions > 0 && `remove ${counted(deletions, "finished or expired unit")}`,
    edits > 0 && `mend ${counted(edits, "document")}`,
  ]
    .filter(Boolean)
    .join(" and ")
    .replace(/^./, (letter) => letter.toUpperCase())

const assemble = (
  { survey }: Scan,
  deletions: ReadonlyArray<Deletable>,
  edits: ReadonlyArray<Rechecked>,
  skipped: ReadonlyArray<Skipped>,
): Planning =>
  Effect.gen(function* () {
    const deleted = new Set(deletions.flatMap(({ files }) => files))
    const texts = new Map(
      edits.map(({ entry: { path, exact_edit } }) => {
        const text = spliced(survey.snapshot.text(path) ?? "", exact_edit.kind === "edit" ? exact_edit.repairs : [])
        return [path, { text, repair: true }]
      }),
    )
    const { changes, causes } = yield* rearrange(survey, { deleted, moves: new Map(), texts })
    const repairedFor = memoize((_path: string): Array<string> => [])
    for (const [file, targets] of causes)
      for (const path of new Set(targets.flatMap((target) => [target, ...foldersOf(target)])))
        repairedFor(path).push(file)
    // A folder that the deletions empty between them has its links repaired on behalf of each.
    const emptied = (path: string): Array<string> =>
      foldersOf(path).flatMap((folder) => repairedFor(folder).filter((file) => causes.get(file)?.includes(folder)))
    return {
      subject: subjectOf(deletions.length, edits.length),
      head: survey.head,
      groups: [...deletions, ...edits]
        .map(({ entry: { path, op_type, reason, lifecycle }, files, referrers }) => ({
          path,
          op_type,
          why: lifecycle ? `${reason} (${lifecycle.rule_ref})` : reason,
          touches: [...files, ...repairedFor(path), ...emptied(path), ...referrers.filter((file) => deleted.has(file))],
        }))
        .sort(byPath),
      changes,
      onGuard: "skip",
      isFrozen: survey.governance.isFrozen,
      skipped,
      unrepaired: [...new Set(deletions.flatMap(({ referrers }) => referrers))]
        .filter((file) => !deleted.has(file) && !causes.has(file))
        .sort(),
    }
  })

/** The plan for a report's `auto` entries and the confirmed ones, against a live scan. */
export const planClean = (report: ValidReport, scan: Scan, isConfirmed: (path: string) => boolean): Planning =>
  Effect.gen(function* () {
    const allowed = ({ safety_tier, path }: Entry): boolean => safety_tier === "auto" || isConfirmed(path)
    const { ready, skipped, observation } = yield* recheck(scan, report.entries.filter(allowed))
    const holds = holdsIn(scan.survey, observation)

    const wanted = ready.filter(({ entry }) => allowed(entry))
    const candidates = [
      ...goingTogether(
        wanted.filter(({ entry }) => isDeletion(entry)),
        holds.isHeldBy,
      ),
    ]
    const results = candidates.map((item) => (needsNoExtraction(item) ? item : extract(item)))
    const failed = new Map(results.flatMap((result) => ("reason" in result ? [[result.path, result] as const] : [])))
    // A source that stays because its extraction failed is a surviving referrer too.
    const deletions = [
      ...goingTogether(
        results.flatMap((result) => ("reason" in result ? [] : [result])),
        holds.isHeldBy,
      ),
    ]
    const edits = wanted.filter(({ entry }) => !isDeletion(entry))

    const going = new Set([...deletions, ...edits].map(({ entry }) => entry.path))
    const deleted = new Set(deletions.flatMap(({ files }) => files))
    const held = ready
      .filter(({ entry }) => !going.has(entry.path))
      .map(
        (item) =>
          holds.skipOf(item, (file) => !deleted.has(file)) ?? failed.get(item.entry.path) ?? unconfirmed(item.entry),
      )
    return yield* assemble(scan, deletions, edits, [
      ...report.entries.filter((entry) => !allowed(entry)).map(unconfirmed),
      ...skipped,
      ...held,
    ])
  })
