import * as Effect from "effect/Effect"
import { grouped } from "../../../base/grouped.js"
import { memoize } from "../../../base/memoize.js"
import { counted } from "../../../base/wording.js"
import { isTemplate } from "../../../repository/documents/place.js"
import { hasProtectedName } from "../../load/governance.js"
import type { Check, Draft } from "../check.js"
import { isPruned, type Survey } from "../survey.js"

export const duplicate: Check<Survey> = {
  id: "duplicate",
  category: "bloat",
  severity: "info",
  class: "advisory",
  commands: ["check"],
  claim: "No document has the same text as another.",
  run: (survey) =>
    Effect.sync(() => {
      const { snapshot, documents } = survey
      // Templates and a site's older versions are copies on purpose.
      const compared = (path: string): boolean =>
        !isTemplate(path) && !path.includes("versioned_docs/") && !isPruned(survey, path)
      const byDigest = grouped(
        snapshot.documents.filter((path) => !snapshot.isPlain(path)),
        (path) => snapshot.facts(path)?.digest,
      )
      const copies = (digest: string): ReadonlyArray<string> => byDigest.get(digest) ?? []

      // One copy is never reported, so that acting on every finding cannot remove them all.
      const weight = (path: string): number => (survey.isLiving(path) ? 0 : 2) + (hasProtectedName(path) ? 0 : 1)
      const originalOf = memoize((digest: string) =>
        copies(digest)
          .filter(compared)
          .sort((a, b) => weight(a) - weight(b) || a.length - b.length)
          .at(0),
      )
      const findings = documents
        .filter(({ path }) => !snapshot.isPlain(path))
        .flatMap(({ path, facts: { digest } }): Array<Draft> => {
          const original = digest !== "" && copies(digest).length > 1 && compared(path) ? originalOf(digest) : undefined
          return original && original !== path
            ? [{ path, target: original, message: `the same text as ${original}` }]
            : []
        })
      return { findings, detail: counted(documents.length, "document") }
    }),
}
