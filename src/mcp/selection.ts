import { createHash } from "node:crypto"
import * as Effect from "effect/Effect"
import { Refused } from "../../base/refused.js"
import { listed } from "../../base/wording.js"
import type { Entry } from "../../steps/finalize/report.js"
import type { Select } from "../hygiene/clean.js"

export interface Named {
  readonly path: string
  readonly fingerprint?: string
}

/** Of what a person agrees to. A later check that finds other content, edits or referrers gives another. */
export const fingerprintOf = ({ path, expected_sha256, exact_edit, referenced_by }: Entry): string =>
  createHash("sha256")
    .update(JSON.stringify([path, expected_sha256, exact_edit, referenced_by]))
    .digest("hex")
    .slice(0, 16)

/** These entries and no others, whatever their tiers. */
export const exactly =
  (named: ReadonlyArray<Named>): Select =>
  ({ entries }) => {
    const current = new Map(entries.map((entry) => [entry.path, fingerprintOf(entry)]))
    const problems = named.flatMap(({ path, fingerprint }) => {
      if (!current.has(path)) return `${path} is not the exact path of an entry`
      return fingerprint === undefined || fingerprint === current.get(path) ? [] : `${path} has another fingerprint`
    })
    const paths = new Set(named.map(({ path }) => path))
    return problems.length === 0
      ? Effect.succeed({ entries: entries.filter(({ path }) => paths.has(path)), confirmed: paths })
      : new Refused({ why: `In the last check, ${listed(problems)}. Nothing was changed. Check and preview again.` })
  }
