import * as Either from "effect/Either"
import { byText, nameOf } from "../../base/paths.js"
import type { Files } from "../../services/files/files.js"
import { scalarOf } from "./read/fields.js"
import { frontMatterAt } from "./read/session.js"
import type { Store } from "./read/store.js"
import { stampOf, timeOf } from "./read/time.js"

/** Never the mtime, which a clone resets. A record with no date counts as new, so that it stays. */
const dateOf = (files: Files["Type"], path: string): number => {
  const stamp = stampOf(nameOf(path))
  const fields = stamp === undefined ? Either.getOrUndefined(frontMatterAt(files, path)) : undefined
  const written = fields && timeOf(scalarOf(fields, "closed_at") ?? scalarOf(fields, "created_at"))
  return stamp ?? written ?? Number.MAX_SAFE_INTEGER
}

/** The oldest records of each kind, as many as it is over its cap. */
export const overflowOf = (files: Files["Type"], { folders, policy }: Store): Array<string> =>
  folders.flatMap(({ kind, paths }) =>
    paths
      .map((path) => ({ path, date: dateOf(files, path) }))
      .sort((a, b) => a.date - b.date || byText(a.path, b.path))
      .slice(0, Math.max(0, paths.length - (policy.caps[kind].value ?? paths.length)))
      .map(({ path }) => path),
  )
