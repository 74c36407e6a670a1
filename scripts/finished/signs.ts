import * as Effect from "effect/Effect"
import { HISTORY_SIGNS } from "../../repository/documents/signs/history.js"
import { LINK_SIGNS } from "../../repository/documents/signs/links.js"
import { resolverOf } from "../../repository/links/resolver.js"
import { openWorkTree } from "../../repository/work-tree.js"
import { atTime, Live } from "../../src/live.js"
import { load } from "../../steps/load/load.js"
import { firstLookAt } from "../../steps/scan/finished/first-look.js"
import { accountOf } from "../../steps/scan/lifecycle/account.js"
import { assess } from "../../steps/scan/lifecycle/assess.js"
import { isOffered } from "../../steps/scan/lifecycle/state.js"

// Prints, as JSON, the signs of every document of a repository that the judge would weigh. fit.mjs bundles and runs it.

const [directory = ".", now = ""] = process.argv.slice(2)

const program = Effect.gen(function* () {
  const [{ governance, settings }, tree] = [yield* load([]), yield* openWorkTree]
  const [resolver, look] = [resolverOf(tree.snapshot, settings), firstLookAt(tree.snapshot)]
  const { judged, units } = yield* assess(tree, governance, resolver, look, Number.NEGATIVE_INFINITY)
  return {
    waiting: Object.fromEntries(
      [...units.values()].flatMap((unit) => unit.files.map((file) => [file, `${unit.rule.glob}: ${accountOf(unit)}`])),
    ),
    byRule: [...units.values()].flatMap(({ state, files }) => (isOffered(state) ? files : [])),
    judged: [...judged].map(([path, { signs, barred, why }]) => ({
      path,
      barred,
      why,
      own: [...look.signsOf(path).keys()],
      read: [...signs.keys()].filter((name) => !(name in HISTORY_SIGNS || name in LINK_SIGNS)),
      signs: [...signs.keys()],
    })),
  }
})

console.log(
  JSON.stringify(await Effect.runPromise(program.pipe(atTime(new Date(now)), Effect.provide(Live(directory))))),
)
