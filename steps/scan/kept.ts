import * as Effect from "effect/Effect"
import { grouped } from "../../base/grouped.js"
import type { Snapshot } from "../../repository/snapshot/snapshot.js"
import type { Check, Checked } from "./check.js"
import type { FirstLook } from "./finished/first-look.js"

/** What one scan keeps for the next, which then looks again only at the documents that were edited. */

export interface Kept extends Checked {
  /** For each of the snapshot's documents in turn: its digest if it is plain, or else "". */
  readonly plain: ReadonlyArray<string>
}

/** It holds only while nothing else has changed: no other file, no commit and no rule. */
export interface AfterEdits {
  readonly kept: Kept
  readonly edited: ReadonlySet<string>
}

/** As `Kept` holds them. */
export const plainAmong = (
  snapshot: Snapshot,
  look: FirstLook,
  living: ReadonlyArray<{ readonly path: string }>,
  earlier: ReadonlyArray<string> = [],
): Array<string> => {
  const paths = new Set(living.map(({ path }) => path))
  const digests = snapshot.documents.map(
    (path, at) => (snapshot.isPlain(path) ? earlier[at] : snapshot.facts(path)?.digest) ?? "",
  )
  const copies = grouped(digests, (digest) => digest)
  const isPlain = (path: string): boolean => {
    const { facts, problems } = snapshot.reading(path)
    return paths.has(path) && facts?.links.length === 0 && problems.length === 0 && look.signsOf(path).size === 0
  }
  return digests.map((digest, at) => {
    const path = snapshot.documents[at] ?? ""
    return copies.get(digest)?.length === 1 && (snapshot.isPlain(path) || isPlain(path)) ? digest : ""
  })
}

/** The snapshot, told which of its documents are still plain. */
export const knowingPlain = (snapshot: Snapshot, { kept, edited }: AfterEdits): Snapshot => {
  const copied = new Set([...edited].map((path) => snapshot.facts(path)?.digest))
  const plain = new Set(
    snapshot.documents.filter((path, at) => kept.plain[at] && !edited.has(path) && !copied.has(kept.plain[at])),
  )
  return { ...snapshot, isPlain: (path) => plain.has(path) }
}

export const redoing = <Input>(check: Check<Input>, { kept, edited }: AfterEdits): Check<Input> =>
  check.perDocument
    ? {
        ...check,
        run: (input) =>
          Effect.flatMap(check.run(input, edited), ({ findings, status = "checked", detail }) => {
            const before = kept.coverage.find((each) => each.check === check.id)
            // Some document makes the check tell of a limit, and only a whole run shows whether one still does.
            if (before?.status !== status || before.detail !== detail) return check.run(input)
            const others = kept.findings.filter((each) => each.check === check.id && !edited.has(each.path))
            return Effect.succeed({ findings: [...others, ...findings], status, detail })
          }),
      }
    : check
