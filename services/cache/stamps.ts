import type { Stat } from "../files/files.js"

/** The sizes, times, inodes and modes of many files, as one text. */

const FIELDS = 5

/** It equals no stamp, and so the file counts as edited. */
const UNKNOWN = Number.NaN

/** A regular file's mode is above zero, and an absent one's is zero. */
const modeOf = ({ kind, permissions }: Stat): number => (kind === "file" ? 1 + permissions : -1 - permissions)

const numbersOf = (stats: ReadonlyArray<Stat | undefined>, settledMs: number): Float64Array => {
  const numbers = new Float64Array(FIELDS * stats.length)
  stats.forEach((stat, index) => {
    if (!stat) return
    const at = FIELDS * index
    numbers[at] = modeOf(stat)
    numbers[at + 1] = stat.size
    numbers[at + 2] = stat.mtimeMs
    numbers[at + 3] = stat.ctimeMs < settledMs ? stat.ctimeMs : UNKNOWN
    numbers[at + 4] = stat.inode
  })
  return numbers
}

/** A file that changed after `settledMs` could change again and keep its timestamps. */
export const stampsOf = (stats: ReadonlyArray<Stat | undefined>, settledMs: number): string =>
  Buffer.from(numbersOf(stats, settledMs).buffer).toString("base64")

/** The places of the files that were edited; `undefined` if anything came, went or changed that is no regular file. */
export const editedAmong = (stamps: string, stats: ReadonlyArray<Stat | undefined>): Array<number> | undefined => {
  const now = numbersOf(stats, Number.POSITIVE_INFINITY)
  const then = new Float64Array(now.length)
  Buffer.from(then.buffer).write(stamps, "base64")
  const edited = new Set<number>()
  for (let at = 0; at < now.length; at++) if (now[at] !== then[at]) edited.add(Math.floor(at / FIELDS))
  const areFiles = [...edited].every((index) => [now, then].every((numbers) => (numbers[FIELDS * index] ?? 0) > 0))
  return areFiles ? [...edited] : undefined
}
