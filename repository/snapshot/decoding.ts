import { isUtf8 } from "node:buffer"
import { PIECE_BYTES } from "../../services/files/pieces.js"

/** Git's own test: a NUL among the first 8,000 bytes. */
export const isBinary = (bytes: Buffer): boolean => bytes.subarray(0, 8000).includes(0)

/** By its byte-order mark or, as git checks it out under `working-tree-encoding`, by every second byte being NUL. */
const utf16Of = (start: Buffer): string | undefined => {
  const lead = start.toString("latin1", 0, 16)
  if (/^\xff\xfe|^([\t-~]\0){4}/.test(lead)) return "utf-16le"
  return /^\xfe\xff|^(\0[\t-~]){4}/.test(lead) ? "utf-16be" : undefined
}

/** For the file that starts with these bytes: what turns a piece of it into UTF-8 or the like. None, if it is not text. */
export const decoderFor = (start: Buffer): ((piece: Buffer) => Buffer) | undefined => {
  const encoding = utf16Of(start)
  if (encoding) return (piece) => Buffer.from(new TextDecoder(encoding).decode(piece))
  return isBinary(start) ? undefined : (piece) => piece
}

/** What the work tree holds in place of a file that Git LFS has not fetched, or that git-crypt has not unlocked. */
export const isStandIn = (start: Buffer): boolean =>
  /^(version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n|\0GITCRYPT\0)/.test(start.toString("latin1", 0, 48))

const BINARY_NAME =
  /\.(png|jpe?g|gif|webp|avif|ico|icns|bmp|tiff?|psd|mp[34]|m4[av]|mov|webm|mkv|wav|ogg|flac|pdf|zip|t?gz|bz2|xz|zst|7z|jar|woff2?|[ot]tf|exe|dll|so|dylib|wasm|onnx|bin|safetensors|gguf|pth?|ckpt|h5|np[yz]|pkl|parquet|glb|fbx|blend)$/i

/** A piece of a file as text. What is not UTF-8 is most often Latin-1. */
export const decoded = (piece: Buffer): string =>
  piece.toString(isUtf8(piece) || piece.length >= PIECE_BYTES ? "utf8" : "latin1")

/** For a file that cannot be read. */
export const mayBeText = (path: string): boolean => !BINARY_NAME.test(path)
