import { escapeGlob } from "../../../base/glob.js"
import { printable, shellQuoted } from "../../../base/wording.js"

const octal = (char: string): string =>
  [...Buffer.from(char)].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("")

/** A control character would not survive the clipboard, or would act on the terminal, so `$'…'` spells it out. */
const pasteable = (text: string): string =>
  printable(text) === text ? shellQuoted(text) : `$'${text.replace(/[^\w ./-]/gu, octal)}'`

/**
 * The flag that confirms this entry and no other. A page can outlive its report, and `clean` reads a path that is
 * no longer an entry as a glob, so wildcards are escaped, unless that spells the name of another entry.
 */
export const confirmationOf = (path: string, entries: ReadonlySet<string>): string => {
  const glob = entries.has(escapeGlob(path)) ? path : escapeGlob(path)
  return `--confirm${glob.startsWith("-") ? "=" : " "}${pasteable(glob)}`
}
