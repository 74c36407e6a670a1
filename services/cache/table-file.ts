/** A table on disk: a line with its edition and checksum, a line that lists the keys and sizes, then the values. */
import { crc32 } from "node:zlib"

export interface Stored {
  /** The most bytes that one run has used. */
  readonly peak: number
  /** Most recently used first. */
  readonly keys: ReadonlyArray<string>
  readonly sizes: ReadonlyArray<number>
  /** Each value as JSON, end to end, so that a run decodes only those that it asks for. */
  readonly values: Buffer
}

export const EMPTY: Stored = { peak: 0, keys: [], sizes: [], values: Buffer.alloc(0) }

const sealOf = (edition: string, checksum: number): string => `dochygiene cache 1 ${edition} ${checksum}\n`

/** The file's parts, which are too large to be worth joining. */
export const encodeTable = (edition: string, { values, ...contents }: Stored): Array<Buffer> => {
  const list = Buffer.from(`${JSON.stringify(contents)}\n`)
  return [Buffer.from(sealOf(edition, crc32(values, crc32(list)))), list, values]
}

/** Empty, unless this edition wrote all of it. */
export const decodeTable = (edition: string, file: Buffer): Stored => {
  const body = file.subarray(file.indexOf("\n") + 1)
  if (file.toString("utf8", 0, file.length - body.length) !== sealOf(edition, crc32(body))) return EMPTY
  const listEnd = body.indexOf("\n")
  const contents = JSON.parse(body.toString("utf8", 0, listEnd)) as Omit<Stored, "values">
  return { ...contents, values: body.subarray(listEnd + 1) }
}
