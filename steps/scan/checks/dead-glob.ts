import * as Effect from "effect/Effect"
import picomatch from "picomatch"
import { tooManyWildcards } from "../../../base/glob.js"
import { counted } from "../../../base/wording.js"
import { AGENTS, ruleFields } from "../../../repository/documents/agents.js"
import { isTemplate } from "../../../repository/documents/place.js"
import { describeRemoval, pathHistoriesOf } from "../../../repository/history/path-history.js"
import { linesOf } from "../../../repository/read/text-file.js"
import { gitIgnored } from "../../../repository/snapshot/ignored.js"
import type { Check, Draft } from "../check.js"
import type { Survey } from "../survey.js"

const globsIn = (value: unknown): Array<string> =>
  [value]
    .flat()
    .filter((each) => typeof each === "string")
    .flatMap((list) => list.replace(/^\[(.*)\]$/, "$1").split(/,(?![^{]*\})/))
    .map((glob) =>
      glob
        .trim()
        .replace(/^["']|["']$/g, "")
        .replace(/^\.?\//, ""),
    )
    .filter((glob) => glob !== "" && !glob.startsWith("!"))

/** Agents differ on whether a glob starts at the root or at any depth, so it is dead only if it is in every reading. */
const matcherOf = (globs: ReadonlyArray<string>): ((path: string) => boolean) =>
  picomatch(
    globs
      .map((glob) => glob.replace(/\/$/, "").replace(/[()]/g, "\\$&"))
      .flatMap((glob) => [`**/${glob}`, `**/${glob}/**`]),
    { dot: true, nocase: true, windows: false },
  )

export const deadGlob: Check<Survey> = {
  id: "dead-glob",
  category: "stale",
  severity: "warning",
  class: "advisory",
  commands: ["check"],
  claim: "No agent's rule is scoped to files that once existed, and matches none now.",
  run: ({ snapshot, documents, history }) =>
    Effect.gen(function* () {
      const scoped = documents
        .filter(({ path }) => /(^|\/)\./.test(path) && !isTemplate(path))
        .flatMap(({ path }) => {
          const rules = AGENTS.find((agent) => agent.rules?.files.test(path))?.rules
          const fields = rules ? ruleFields(snapshot, path) : {}
          const globs = rules?.isScoped(fields) ? globsIn(fields[rules.scope]) : []
          return rules && globs.length > 0 && !globs.some(tooManyWildcards)
            ? { path, globs, scope: rules.scope, matches: matcherOf(globs) }
            : []
        })
      const dead = scoped.filter(({ matches }) => !snapshot.paths.some((path) => matches(path)))
      const past = dead.length === 0 ? undefined : yield* history.whole
      const findings: Array<Draft> = []
      for (const { path, globs, scope, matches } of dead) {
        const [last] = [...(past?.paths() ?? [])]
          .filter((each) => matches(each))
          .flatMap((each) => past?.touches(each)[0] ?? [])
          .sort((a, b) => a.depth - b.depth)
        // Files that are now built, and ignored, are still there for the agent.
        if (!last || (yield* gitIgnored([last.path])).size > 0) continue
        const fate = (yield* pathHistoriesOf({ history, snapshot }, [last.path])).get(last.path) ?? {}
        findings.push({
          path,
          line: linesOf(snapshot.text(path) ?? "").findIndex((line) => line.startsWith(scope)) + 1 || 1,
          target: globs.join(", "),
          message: "no file matches this any more, so the rule does not load by itself",
          fix: `the last, ${last.path}, was ${describeRemoval(fate)}`,
        })
      }
      return {
        findings,
        status: scoped.length === 0 ? "n/a" : "checked",
        detail: counted(scoped.length, "scoped rule"),
      }
    }),
}
