import * as Effect from "effect/Effect"
import { isInside } from "../../../base/paths.js"
import { counted } from "../../../base/wording.js"
import { referrersOf } from "../../../repository/links/referrers.js"
import { hasProtectedName } from "../../load/governance.js"
import type { Check } from "../check.js"
import type { Survey } from "../survey.js"

export const orphan: Check<Survey> = {
  id: "orphan",
  category: "bloat",
  severity: "info",
  class: "advisory",
  commands: ["check"],
  claim: "Something refers to every document in the docs folder, outside any site.",
  run: ({ documents, resolver, settings, snapshot, governance }) =>
    Effect.sync(() => {
      if (!snapshot.isDirectory(settings.docs))
        return { findings: [], status: "n/a", detail: `no ${settings.docs} folder` }
      // A README or an index is found by its name, and history is not meant to be linked.
      const candidates = documents.filter(
        ({ path }) =>
          isInside(path, settings.docs) &&
          !resolver.sites.of(path) &&
          !hasProtectedName(path) &&
          !governance.isFrozen(path),
      )
      const referrers = referrersOf(
        resolver,
        candidates.map(({ path }) => ({ path, files: [path] })),
        "some",
      )
      return {
        findings: candidates
          .filter(({ path }) => referrers(path).length === 0)
          .map(({ path }) => ({ path, message: "nothing refers to it" })),
        detail: `${counted(candidates.length, "document")} in ${settings.docs || "."}`,
      }
    }),
}
