import * as Effect from "effect/Effect"
import { grouped } from "../../base/grouped.js"
import { listed } from "../../base/wording.js"
import { Git } from "../../services/git/git.js"
import type { Facts } from "../../services/markdown/facts.js"
import type { Touch } from "../history/history.js"
import type { Life } from "./life.js"
import { inCommit, SHIPS_WITHIN_MS } from "./signs/history.js"
import type { Evidence, Paper } from "./signs/sign.js"

/** A plan that adds no file still names what it adds to the files that exist. */

const NAME = /^[A-Za-z_]\w*(?:[a-z][A-Z]|[A-Za-z]_[A-Za-z])\w*$/
const FILES = 6
const VERSIONS = 3
const MAX_BYTES = 32 * 1024 * 1024

interface Trail {
  readonly before: Touch
  /** Oldest first. */
  readonly after: ReadonlyArray<Touch>
}

const trailsOf = ({ edits, named }: Life): Array<Trail> => {
  const written = edits.at(-1)
  if (!written) return []
  const isAfter = ({ depth, kind, commit }: Touch): boolean =>
    depth < written.depth && kind === "changed" && commit.timeMs - written.commit.timeMs < SHIPS_WITHIN_MS
  return named
    .flatMap(({ touches }) => {
      const [before, after] = [touches.find(({ depth }) => depth >= written.depth), touches.filter(isAfter).reverse()]
      return before && after.length > 0 ? { before, after: after.slice(0, VERSIONS) } : []
    })
    .slice(0, FILES)
}

const namesIn = ({ snippets }: Facts): Array<string> => [
  ...new Set(snippets.map(({ text }) => text.replace(/\(\)$/, "")).filter((text) => NAME.test(text))),
]

/** For each document whose names came into the files that it names after it was written: the commit that brought most. */
export const shippedNames = (
  plans: ReadonlyArray<Paper & { readonly life: Life }>,
): Effect.Effect<ReadonlyMap<string, Evidence>, never, Git> =>
  Effect.gen(function* () {
    const asked = plans
      .map(({ path, facts, life }) => ({ path, names: namesIn(facts), trails: trailsOf(life) }))
      .filter(({ names, trails }) => names.length > 0 && trails.length > 0)
    if (asked.length === 0) return new Map()
    const ids = asked.flatMap(({ trails }) =>
      trails.flatMap(({ before, after }) => [before, ...after].map(({ id }) => id)),
    )
    // A partial clone lacks old versions, which is less evidence and no failure.
    const blobs = yield* Effect.orElseSucceed(
      (yield* Git).blobs([...new Set(ids)], MAX_BYTES),
      () => new Map<string, Buffer>(),
    )
    return new Map(
      asked.flatMap(({ path, names, trails }) => {
        const fresh = names.filter((name) =>
          trails.every(({ before }) => blobs.get(before.id)?.includes(name) === false),
        )
        const versions = trails.flatMap(({ after }) => after).sort((a, b) => b.depth - a.depth)
        const arrivals = grouped(fresh, (name) => versions.find(({ id }) => blobs.get(id)?.includes(name)))
        const [touch, came = []] =
          [...arrivals].filter(([each]) => each).sort(([, a], [, b]) => b.length - a.length)[0] ?? []
        if (!touch || came.length < fresh.length / 3) return []
        const text = `shipped in ${inCommit(touch)}: ${listed(came, 2)} appeared in the code after it was written`
        return [[path, { text, commit: touch.commit.id }] as const]
      }),
    )
  })
