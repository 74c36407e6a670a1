import * as Effect from "effect/Effect"
import { memoize } from "../../../services/memoize.js"
import { nameOf } from "../../load/paths.js"
import { counted } from "../../load/wording.js"
import type { Check, Draft } from "../check.js"
import { citationsIn } from "../references/cited-paths.js"
import { gitIgnored } from "../snapshot/ignored.js"
import type { Snapshot } from "../snapshot/snapshot.js"
import { describeWhereabouts, whereaboutsOf } from "../snapshot/whereabouts.js"
import type { Survey } from "../survey.js"

/** Whether some current file or folder ends in these segments. */
const endingFinder = (snapshot: Snapshot): ((written: string) => boolean) => {
  const named = memoize((_name: string): Array<string> => [])
  for (const path of [...snapshot.paths, ...snapshot.directories()]) named(nameOf(path)).push(`/${path}`)
  return memoize((written: string) => {
    const ending = `/${written.replace(/^(\.{1,2}\/)+|\/$/g, "")}`
    return named(nameOf(ending)).some((path) => path.endsWith(ending))
  })
}

export const missingPath: Check<Survey> = {
  id: "missing-path",
  category: "stale",
  severity: "warning",
  class: "advisory",
  commands: ["check"],
  claim: "No living document names, in a code span or a shell fence, a path that git once held and no longer does.",
  run: (survey) =>
    Effect.gen(function* () {
      const { snapshot, living } = survey
      const endsSomePath = endingFinder(snapshot)
      const cited = living.flatMap(({ path, facts }) =>
        citationsIn(path, facts).map((citation) => ({ document: path, ...citation })),
      )
      const absent = cited.filter(({ written, paths }) => !endsSomePath(written) && !paths.some(snapshot.locate))
      const whereabouts = yield* whereaboutsOf(
        survey,
        absent.flatMap(({ paths }) => paths),
      )
      const ignored = yield* gitIgnored(whereabouts.keys())

      const findings = absent.flatMap(({ document, line, written, paths }): Array<Draft> => {
        const history = paths.map((path) => whereabouts.get(path)).find(Boolean)
        if (!history || paths.some((path) => ignored.has(path))) return []
        return [
          {
            path: document,
            line,
            target: written,
            message: "this path no longer exists",
            fix: describeWhereabouts(history),
          },
        ]
      })
      return { findings, detail: `${counted(cited.length, "path")} in ${counted(living.length, "living document")}` }
    }),
}
