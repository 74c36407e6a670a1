import * as Effect from "effect/Effect"
import { memoize } from "../../base/memoize.js"
import { type Resolution, type Resolver, resolverOf } from "../../repository/links/resolver.js"
import type { Snapshot } from "../../repository/snapshot/snapshot.js"
import { openWorkTree, type WorkTree } from "../../repository/work-tree.js"
import type { Files } from "../../services/files/files.js"
import type { GitFailed } from "../../services/git/errors.js"
import type { Git } from "../../services/git/git.js"
import type { Facts, Link } from "../../services/markdown/facts.js"
import { isMarkdown, type Markdown } from "../../services/markdown/markdown.js"
import { pause } from "../../services/pause.js"
import type { Loaded } from "../load/load.js"
import { firstLookAt } from "./finished/first-look.js"
import { assess, type Lifecycle } from "./lifecycle/assess.js"
import { isLiving, nobodyShouldFix } from "./living.js"

export interface Document {
  readonly path: string
  readonly facts: Facts
}

export interface ResolvedLink {
  readonly from: string
  readonly link: Link
  readonly resolution: Resolution
}

/** What the checks of `check` are given. */
export interface Survey extends WorkTree, Loaded {
  readonly resolver: Resolver
  readonly lifecycle: Lifecycle
  readonly inScope: (path: string) => boolean
  /** Markdown, and other files that a file rule matches, in scope and not pruned. */
  readonly scanned: ReadonlyArray<string>
  /** Those of them that were parsed. */
  readonly documents: ReadonlyArray<Document>
  readonly living: ReadonlyArray<Document>
  readonly isLiving: (path: string) => boolean
  /** The local links of `documents`, resolved on first use. */
  readonly links: () => ReadonlyArray<ResolvedLink>
}

const UNJUDGED: Lifecycle = { units: new Map(), judged: new Map(), referrers: () => [], unread: () => [] }

/** With fewer documents, parsing ends before git could get far into a history that may not be needed. */
const READ_AHEAD_FROM = 200

/** The pauses come often enough for git never to fill its pipe. */
const PAUSE_EVERY_MS = 8

const documentsAmong = (
  snapshot: Snapshot,
  paths: ReadonlyArray<string>,
): Effect.Effect<{ documents: Array<Document>; problems: Array<string> }> =>
  Effect.gen(function* () {
    const documents: Array<Document> = []
    const problems: Array<string> = []
    let paused = performance.now()
    for (const path of paths) {
      const reading = snapshot.reading(path)
      if (reading.facts) documents.push({ path, facts: reading.facts })
      for (const problem of reading.problems) problems.push(`${path} ${problem}`)
      if (performance.now() - paused < PAUSE_EVERY_MS) continue
      yield* Effect.logDebug(`Reading ${documents.length} of ${paths.length} documents`)
      yield* pause
      paused = performance.now()
    }
    return { documents, problems }
  })

/** Ignored files leave no trace, and a directory unit stands for the files in it. */
export const isPruned = ({ governance }: Loaded, path: string): boolean => {
  const standing = governance.standing(path)
  return standing.kind === "ignored" || (standing.kind === "deletable" && standing.unit !== path)
}

export const survey = (
  loaded: Loaded,
  inScope: Survey["inScope"],
  lifetimes = true,
): Effect.Effect<Survey, GitFailed, Git | Files | Markdown> =>
  Effect.gen(function* () {
    const tree = yield* openWorkTree
    const { snapshot } = tree
    const { governance } = loaded
    const hasFileRule = (path: string): boolean => {
      const standing = governance.standing(path)
      return standing.kind === "deletable" || (standing.kind === "kept" && !standing.rule.pattern.directory)
    }
    const scanned = snapshot.paths.filter(
      (path) =>
        ((isMarkdown(path) && snapshot.kinds.get(path) === "file") || hasFileRule(path)) &&
        !isPruned(loaded, path) &&
        inScope(path),
    )

    const reading = documentsAmong(snapshot, scanned)
    const { documents, problems } = yield* scanned.length < READ_AHEAD_FROM ? reading : tree.history.alongside(reading)
    const resolver = resolverOf(snapshot, loaded.settings)
    const look = firstLookAt(snapshot)
    return {
      ...tree,
      ...loaded,
      warnings: [...loaded.warnings, ...tree.warnings, ...problems],
      resolver,
      lifecycle: lifetimes ? yield* assess(tree, governance, resolver, look) : UNJUDGED,
      inScope,
      scanned,
      documents,
      living: (lifetimes ? documents : []).filter(({ path }) => isLiving(governance, look, path)),
      isLiving: (path) => isLiving(governance, look, path),
      links: memoize(() =>
        documents.flatMap(({ path, facts }) =>
          facts.links.map((link) => ({ from: path, link, resolution: resolver.resolve(path, link) })),
        ),
      ),
    }
  })

/** Nobody should have to mend its links. */
export const isExcused = ({ governance, lifecycle }: Survey, path: string): boolean =>
  nobodyShouldFix(governance, path) || ["finished", "held"].includes(lifecycle.judged.get(path)?.verdict ?? "")
