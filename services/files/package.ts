import { readFileSync } from "node:fs"
import { fileURLToPath } from "node:url"

/** The path of a file that ships in our package. This module is two folders deep, in source and bundled alike. */
export const shipped = (name: string): string => fileURLToPath(new URL(`../../${name}`, import.meta.url))

export const packageVersion = (): string =>
  (JSON.parse(readFileSync(shipped("package.json"), "utf8")) as { version: string }).version
