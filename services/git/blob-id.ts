import { createHash, type Hash } from "node:crypto"

/** To be given the bytes of a blob of this size. */
export const blobHash = (objectFormat: string, size: number): Hash => createHash(objectFormat).update(`blob ${size}\0`)

/** The id that git gives these bytes, with no filter applied. */
export const blobId = (objectFormat: string, bytes: Uint8Array): string =>
  blobHash(objectFormat, bytes.length).update(bytes).digest("hex")
