import { grouped } from "../../base/grouped.js"
import { climbsOut, foldersOf, joined } from "../../base/paths.js"
import type { Facts } from "../../services/markdown/facts.js"
import type { Snapshot } from "../snapshot/snapshot.js"
import type { CitedPath } from "./cited-paths.js"

/** The paths in a document's drawn folder trees. A tree of the reader's own project has few of ours, and is left out. */

export const drawnPathsIn = (snapshot: Snapshot, document: string, { snippets }: Facts): Array<CitedPath> =>
  [
    ...grouped(
      snippets.filter(({ tree }) => tree !== undefined),
      ({ tree }) => tree,
    ).values(),
  ].flatMap((entries) => {
    // The root may be a folder of the repository, or only the name of a checkout.
    const readings = [
      (text: string): string => text,
      (text: string): string => text.slice(text.indexOf("/") + 1),
    ].flatMap((cut) =>
      ["", ...foldersOf(document)].map((base) =>
        entries.map(({ text, line }) => ({ line, written: cut(text), paths: [joined(base, cut(text))] })),
      ),
    )
    const exists = ({ paths: [path = ""] }: CitedPath): boolean => snapshot.locate(path) !== undefined
    const [best = []] = readings.sort((a, b) => b.filter(exists).length - a.filter(exists).length)
    if (best.filter(exists).length < Math.max(1, entries.length / 2)) return []
    // A folder that is gone stands for all that was in it.
    const missing = new Set(best.filter((entry) => !exists(entry)).flatMap(({ paths }) => paths))
    return best.filter(
      ({ paths: [path = ""] }) => !climbsOut(path) && !foldersOf(path).some((folder) => missing.has(folder)),
    )
  })
