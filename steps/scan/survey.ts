import * as Effect from "effect/Effect"
import { memoize } from "../../base/memoize.js"
import { type Resolution, type Resolver, resolverOf } from "../../repository/links/resolver.js"
import { readAll } from "../../repository/snapshot/read-all.js"
import type { Snapshot } from "../../repository/snapshot/snapshot.js"
import { openWorkTree, type WorkTree } from "../../repository/work-tree.js"
import type { Files } from "../../services/files/files.js"
import type { GitFailed } from "../../services/git/errors.js"
import type { Git } from "../../services/git/git.js"
import type { Facts, Link } from "../../services/markdown/facts.js"
import { isMarkdown, type Markdown } from "../../services/markdown/markdown.js"
import type { Loaded } from "../load/load.js"
import { firstLookAt } from "./finished/first-look.js"
import { type AfterEdits, type Kept, knowingPlain, plainAmong } from "./kept.js"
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
  /** For the next run to keep. */
  readonly plain: () => Kept["plain"]
}

/** Its facts are fetched only if a check asks. A class, since one getter then serves them all. */
class PlainDocument implements Document {
  readonly path: string
  readonly #snapshot: Snapshot
  constructor(path: string, snapshot: Snapshot) {
    this.path = path
    this.#snapshot = snapshot
  }
  get facts(): Facts {
    return this.#snapshot.facts(this.path) as Facts
  }
}

const UNJUDGED: Lifecycle = { units: new Map(), judged: new Map(), referrers: () => [], unread: () => [] }

/** With fewer documents, parsing ends before git could get far into a history that may not be needed. */
const READ_AHEAD_FROM = 200

/** Ignored files leave no trace, and a directory unit stands for the files in it. */
export const isPruned = ({ governance }: Loaded, path: string): boolean => {
  const standing = governance.standing(path)
  return standing.kind === "ignored" || (standing.kind === "deletable" && standing.unit !== path)
}

export const survey = (
  loaded: Loaded,
  inScope: Survey["inScope"],
  lifetimes = true,
  afterEdits?: AfterEdits,
): Effect.Effect<Survey, GitFailed, Git | Files | Markdown> =>
  Effect.gen(function* () {
    const opened = yield* openWorkTree
    const tree = afterEdits ? { ...opened, snapshot: knowingPlain(opened.snapshot, afterEdits) } : opened
    const { snapshot } = tree
    const { governance } = loaded
    const hasFileRule = (path: string): boolean => {
      const standing = governance.standing(path)
      return standing.kind === "deletable" || (standing.kind === "kept" && !standing.rule.pattern.directory)
    }
    const scanned = snapshot.paths.filter(
      (path) =>
        snapshot.isPlain(path) ||
        (((isMarkdown(path) && snapshot.kinds.get(path) === "file") || hasFileRule(path)) &&
          !isPruned(loaded, path) &&
          inScope(path)),
    )

    const unknown = scanned.filter((path) => !snapshot.isPlain(path))
    const reading = readAll(snapshot, unknown)
    yield* unknown.length < READ_AHEAD_FROM ? reading : tree.history.alongside(reading)
    const problems = unknown.flatMap((path) => snapshot.reading(path).problems.map((problem) => `${path} ${problem}`))
    const documents = scanned
      .filter((path) => snapshot.isPlain(path) || snapshot.facts(path))
      .map((path) =>
        snapshot.isPlain(path) ? new PlainDocument(path, snapshot) : { path, facts: snapshot.facts(path) as Facts },
      )
    const resolver = resolverOf(snapshot, loaded.settings)
    const look = firstLookAt(snapshot)
    const living = (lifetimes ? documents : []).filter(
      ({ path }) => snapshot.isPlain(path) || isLiving(governance, look, path),
    )
    return {
      ...tree,
      ...loaded,
      warnings: [...loaded.warnings, ...tree.warnings, ...problems],
      resolver,
      lifecycle: lifetimes ? yield* assess(tree, governance, resolver, look) : UNJUDGED,
      inScope,
      scanned,
      documents,
      living,
      isLiving: (path) => isLiving(governance, look, path),
      links: memoize(() =>
        documents
          .filter(({ path }) => !snapshot.isPlain(path))
          .flatMap(({ path, facts }) =>
            facts.links.map((link) => ({ from: path, link, resolution: resolver.resolve(path, link) })),
          ),
      ),
      plain: () => plainAmong(snapshot, look, living, afterEdits?.kept.plain),
    }
  })

/** Nobody should have to mend its links. */
export const isExcused = ({ governance, lifecycle }: Survey, path: string): boolean =>
  nobodyShouldFix(governance, path) || ["finished", "held"].includes(lifecycle.judged.get(path)?.verdict ?? "")
