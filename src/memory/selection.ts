import * as Either from "effect/Either"
import { joined } from "../../base/paths.js"
import { Refused } from "../../base/refused.js"
import { listed } from "../../base/wording.js"
import type { MemoryCheck } from "./audit.js"
import { MEMORY_CHECKS } from "./index.js"
import type { Entry } from "./sinks/entry.js"
import type { Sink } from "./sinks/sink.js"

export interface Selection {
  /** Each a number from 1 to 9, a code such as `KN-20`, or a check's id. The default is all nine. */
  readonly classes?: ReadonlyArray<string | number>
  /** `SINK:LINE`: judge that entry alone. */
  readonly only?: string
  /** The same, with only what matters for a new entry: duplicates, contradictions and provenance. */
  readonly entry?: string
}

const FOR_A_NEW_ENTRY = ["KN-21", "KN-22", "KN-23"]
const ABOUT_NO_ENTRY = ["KN-27", "KN-36"]

const refuse = (why: string): Either.Either<never, Refused> => Either.left(new Refused({ why }))

export const selectChecks = ({ classes, only, entry }: Selection): Either.Either<Array<MemoryCheck>, Refused> => {
  if (only !== undefined && entry !== undefined) return refuse("Give --only or --entry, and not both.")
  const names = classes?.map((name) => String(name).trim().toLowerCase())
  const namesOf = (check: MemoryCheck, index: number): Array<string> => [
    `${index + 1}`,
    check.code.toLowerCase(),
    check.id,
  ]
  const unknown = names?.find((name) => !MEMORY_CHECKS.flatMap(namesOf).includes(name))
  if (unknown !== undefined)
    return refuse(`--classes takes numbers from 1 to 9, or codes such as KN-20; not "${unknown}".`)
  const chosen = MEMORY_CHECKS.filter(
    (check, index) =>
      (names?.some((name) => namesOf(check, index).includes(name)) ?? true) &&
      (entry === undefined || FOR_A_NEW_ENTRY.includes(check.code)) &&
      (only === undefined || !ABOUT_NO_ENTRY.includes(check.code)),
  )
  return chosen.length > 0
    ? Either.right(chosen)
    : refuse("No check is left to run: --only goes with --classes 1 to 7, and --entry with 2 to 4.")
}

/** The entry that holds the line. The end of a sink's path will do for its name. */
export const entryAt = (sinks: ReadonlyArray<Sink>, site: string): Either.Either<Entry, Refused> => {
  const [, written, number] = /^(.+):(\d+)$/.exec(site) ?? []
  if (written === undefined)
    return refuse(`Name an entry as FILE:LINE, such as ai/dynamic/learnings.md:15; not "${site}".`)
  const [name, line] = [joined(written.replaceAll("\\", "/")), Number(number)]
  const endsSo = sinks.filter(({ path }) => path.endsWith(`/${name}`))
  const sink = sinks.find(({ path }) => path === name) ?? (endsSo.length === 1 ? endsSo[0] : undefined)
  if (!sink)
    return refuse(
      `${name} is not a memory file. There are: ${
        listed(
          sinks.map(({ path }) => path),
          9,
        ) || "none"
      }.`,
    )
  if (sink.status !== "checked") return refuse(`${sink.path} ${sink.problems.join("; ")}.`)
  const entry = sink.entries.find((each) => each.line <= line && line <= (each.body.at(-1)?.number ?? each.line))
  const starts = listed(
    sink.entries.map((each) => String(each.line)),
    8,
  )
  return entry
    ? Either.right(entry)
    : refuse(`${sink.path} has no entry at line ${line}.${starts && ` Its entries start at ${starts}.`}`)
}
