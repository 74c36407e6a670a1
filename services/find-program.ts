import { existsSync, readFileSync } from "node:fs"
import { delimiter, dirname, isAbsolute, join } from "node:path"

/** The last line of the `.cmd` file that npm writes for a package's native program. */
const SHIM = /^"%dp0%\\([^"]+\.exe)"\s+%\*/im

const behindShim = (shim: string): Array<string> => {
  const target = existsSync(shim) ? SHIM.exec(readFileSync(shim, "utf8"))?.[1] : undefined
  return target === undefined ? [] : [join(dirname(shim), ...target.split("\\"))]
}

/** The file on the PATH that a command's name stands for. Node starts no `.cmd` file without a shell. */
export const findProgram = (name: string, path = process.env.PATH ?? ""): string | undefined => {
  for (const folder of path.split(delimiter).map((each) => each.replaceAll('"', ""))) {
    const file = join(folder, name)
    const places = process.platform === "win32" ? [`${file}.exe`, ...behindShim(`${file}.cmd`)] : [file]
    const found = places.find((place) => isAbsolute(place) && existsSync(place))
    if (found) return found
  }
  return undefined
}

/**
 * What to give `spawn`. On Windows it looks for a bare name in the current folder first, where a cloned repository may
 * hold a `git.exe`. A program that is not installed gets a path at which it is missing.
 */
export const toSpawn = (name: string): string =>
  process.platform === "win32" ? (findProgram(name) ?? join(dirname(process.execPath), `${name}.exe`)) : name
