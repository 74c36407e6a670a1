import * as Either from "effect/Either"
import { isRecord } from "effect/Predicate"
import { linesOf, type Problem, textAt } from "../../../repository/read/text-file.js"
import type { Files } from "../../../services/files/files.js"
import { timeOf } from "./time.js"

const MAX_LEDGER_BYTES = 64 * 2 ** 20

export interface Ledger {
  readonly path: string
  readonly lines: ReadonlyArray<string>
  readonly problem?: Problem
}

export const readLedger = (files: Files["Type"], path: string): Ledger =>
  Either.match(files.stat(path) ? textAt(files, path, MAX_LEDGER_BYTES) : Either.right(""), {
    onLeft: (problem) => ({ path, lines: [], problem }),
    onRight: (text) => ({ path, lines: linesOf(text).filter((line) => line.trim() !== "") }),
  })

/** When each session last wrote to the ledger. A recovery is somebody else's doing, and a torn line shows nothing. */
export const signsOfLife = ({ lines }: Ledger): ReadonlyMap<string, number> => {
  const latest = new Map<string, number>()
  for (const line of lines) {
    const entry = Either.getOrUndefined(Either.try((): unknown => JSON.parse(line)))
    if (!isRecord(entry) || typeof entry.session !== "string" || entry.event === "session.recovered") continue
    const time = typeof entry.ts === "string" ? timeOf(entry.ts) : undefined
    if (time !== undefined) latest.set(entry.session, Math.max(time, latest.get(entry.session) ?? time))
  }
  return latest
}
