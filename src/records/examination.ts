import * as Effect from "effect/Effect"
import { Files } from "../../services/files/files.js"
import { Git, type Repository } from "../../services/git/git.js"
import { memoize } from "../../services/memoize.js"
import type { Environment } from "../../services/model/spec.js"
import { type Loaded, load } from "../../steps/load/load.js"
import { openWorkTree, type WorkTree } from "../../steps/scan/snapshot/work-tree.js"
import type { Failure } from "../errors.js"
import type { Services } from "../live.js"
import { readClosed, readOpen, type Session } from "./read/session.js"
import { openStore, recordsIn, type Store } from "./read/store.js"
import type { Wiring } from "./wiring.js"

/** What the checks of `doctor` and `watch` are given. */
export interface Examination extends Loaded, WorkTree, Store {
  readonly repository: Repository
  readonly env: Environment
  readonly wiring: Wiring
  /** Read on first use. */
  readonly closed: () => ReadonlyArray<Session>
  readonly open: ReadonlyArray<Session>
}

export const examine = (wiring: Wiring): Effect.Effect<Examination, Failure, Services> =>
  Effect.gen(function* () {
    const [files, { repository }] = [yield* Files, yield* Git]
    const [tree, loaded] = yield* Effect.all([openWorkTree, load(wiring.declared)], { concurrency: "unbounded" })
    const store = yield* openStore(loaded.settings)
    const { state } = store.layout
    // It was the one open record in early layouts. Now it is a symlink to one of the others.
    const current = `${state}/session-current.yaml`
    const open = [
      ...(files.stat(current)?.kind === "file" ? [current] : []),
      ...(yield* recordsIn(`${state}/sessions-open`, /\.ya?ml$/i)),
    ]
    return {
      ...tree,
      ...loaded,
      ...store,
      repository,
      env: process.env,
      wiring,
      closed: memoize(() => store.shelves[0].paths.map((path) => readClosed(files, path))),
      open: open.map((path) => readOpen(files, path)),
    }
  })
