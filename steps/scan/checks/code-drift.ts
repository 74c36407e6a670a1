import * as Effect from "effect/Effect"
import { joined, parentOf } from "../../../base/paths.js"
import { counted, dateOf, listed } from "../../../base/wording.js"
import { citedPathsIn } from "../../../repository/documents/cited-paths.js"
import { lastChange } from "../../../repository/history/history.js"
import { addressOf } from "../../../repository/links/address.js"
import { isMarkdown } from "../../../services/markdown/markdown.js"
import type { Check, Draft } from "../check.js"
import { among } from "../check.js"
import type { Survey } from "../survey.js"

/** Commits to the cited code since the document last changed. */
const MANY_COMMITS = 10

/** These change with every release or dependency, which outdates no prose. */
const CHURNS =
  /(^|\/)(package(-lock)?\.json|go\.(mod|sum)|Cargo\.toml|pyproject\.toml|[^/]*\.lock|[^/]*-lock\.yaml|\.gitignore|LICENSE)$/

export const codeDrift: Check<Survey> = {
  id: "code-drift",
  category: "stale",
  severity: "info",
  class: "advisory",
  commands: ["check"],
  claim: `The code that a living document cites has had fewer than ${MANY_COMMITS} commits since the document changed.`,
  perDocument: true,
  run: ({ snapshot, living, history }, only) =>
    Effect.gen(function* () {
      const isCode = (path: string): boolean =>
        snapshot.kinds.get(path) === "file" && !isMarkdown(path) && !CHURNS.test(path)
      const citing = among(living, only).flatMap(({ path, facts }) => {
        const linked = facts.links
          .map((link) => addressOf(link).path)
          .map((target) => joined(target.startsWith("/") ? "" : parentOf(path), target))
        const named = citedPathsIn(path, facts).flatMap(({ written, paths }) => (written.includes("/") ? paths : []))
        const code = [...new Set([...linked, ...named])].filter(isCode)
        return code.length > 0 ? [{ path, code }] : []
      })
      const past = yield* history.reaching(citing.map(({ path }) => path))

      const findings = citing.flatMap(({ path, code }): Array<Draft> => {
        const written = lastChange(past, path)
        const since = code.flatMap((file) => past.touches(file).filter(({ depth }) => written && depth < written.depth))
        const commits = new Set(since.map(({ depth }) => depth)).size
        if (!written || commits < MANY_COMMITS) return []
        const changed = listed([...new Set(since.map((touch) => touch.path))])
        return [
          {
            path,
            message: `${counted(commits, "commit")} to ${changed} since it last changed on ${dateOf(written.commit.timeMs)}`,
          },
        ]
      })
      return { findings, detail: counted(living.length, "living document") }
    }),
}
