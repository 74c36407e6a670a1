import * as Effect from "effect/Effect"
import { openHistory } from "../../../repository/history/history.js"
import { snapshotOf } from "../../../repository/snapshot/snapshot.js"
import { clockAt } from "../../../repository/work-tree.js"
import { within } from "../../../services/files/pieces.js"
import { Git } from "../../../services/git/git.js"
import { Markdown } from "../../../services/markdown/markdown.js"
import { Settings } from "../../../steps/load/settings.js"
import type { Failure } from "../../errors.js"
import type { Services } from "../../live.js"
import { auditOf } from "../memory.js"
import { sinksIn } from "../sinks/sink.js"
import type { Planted } from "./sample.js"
import { PLANTED, SURROUNDINGS, TODAY } from "./sample.js"

export interface SelfTest {
  readonly passed: boolean
  readonly cases: ReadonlyArray<{
    readonly name: string
    readonly class: string
    readonly expected: "found" | "quiet"
    readonly passed: boolean
  }>
}

/** Runs the real audit over a project that exists only in memory. Nothing of the user's repository has a say. */
export const selfTest = (planted: ReadonlyArray<Planted> = PLANTED): Effect.Effect<SelfTest, Failure, Services> =>
  Effect.gen(function* () {
    const texts = new Map(Object.entries(SURROUNDINGS))
    const placed = planted.map((passage) => {
      const before = texts.get(passage.path) ?? ""
      texts.set(passage.path, `${before}${passage.text}\n\n`)
      return { ...passage, line: before.split("\n").length }
    })
    const snapshot = snapshotOf(
      {
        kinds: new Map([...texts.keys()].map((path) => [path, "file"])),
        read: (path, range) => within(Buffer.from(texts.get(path) ?? ""), range),
        linkTarget: () => undefined,
      },
      yield* (yield* Markdown).parser,
    )
    const tree = { snapshot, head: null, history: yield* openHistory(null), ...clockAt(TODAY), warnings: [] }
    const { findings } = yield* auditOf(
      tree,
      Settings.make({}),
      sinksIn(snapshot, [], () => false),
      {},
    )
    const cases = placed.map(({ name, class: code, path, line, fault = false }) => ({
      name,
      class: code,
      expected: fault ? ("found" as const) : ("quiet" as const),
      passed: fault === findings.some((each) => each.class === code && each.path === path && each.line === line),
    }))
    return { passed: cases.every(({ passed }) => passed), cases }
  }).pipe(Effect.updateService(Git, (git) => ({ ...git, ignored: () => Effect.succeed(new Set<string>()) })))
