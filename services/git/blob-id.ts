import { createHash } from "node:crypto"

/** The id that git gives these bytes, with no filter applied. */
export const blobId = (objectFormat: string, bytes: Uint8Array): string =>
  createHash(objectFormat).update(`blob ${bytes.length}\0`).update(bytes).digest("hex")
