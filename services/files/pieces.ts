import type { Range } from "./files.js"

/** The most of one file that is held at once, where it is only searched, counted or hashed. */
export const PIECE_BYTES = 16 * 1024 * 1024

export const FIRST_PIECE: Range = { start: 0, length: PIECE_BYTES }

/** A file's bytes, each piece starting `overlap` before the end of the last. What is no `Buffer` is a failure, and the end. */
export function* piecesOf<Failure>(read: (range: Range) => Buffer | Failure, overlap = 0): Generator<Buffer | Failure> {
  for (let start = 0; ; start += PIECE_BYTES - overlap) {
    const piece = read({ start, length: PIECE_BYTES })
    yield piece
    if (!Buffer.isBuffer(piece) || piece.length !== PIECE_BYTES) return
  }
}

export const within = (bytes: Buffer, range?: Range): Buffer =>
  range ? bytes.subarray(range.start, range.start + range.length) : bytes
