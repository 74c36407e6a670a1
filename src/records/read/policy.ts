import * as Either from "effect/Either"
import { distance } from "fastest-levenshtein"
import { isAlias, isMap, isScalar } from "yaml"
import { linesOf, type Problem, quoted, textAt } from "../../../repository/read/text-file.js"
import { parseYaml, type Yaml } from "../../../repository/read/yaml.js"
import type { Files } from "../../../services/files/files.js"
import type { RecordSettings } from "../../../steps/load/record-settings.js"
import { durationOf } from "./time.js"

/** One value of the policy. With neither `value` nor `problem`, it is not set. */
export interface Term<A> {
  /** What sets it, for messages. */
  readonly key: string
  readonly value?: A
  readonly problem?: Problem
}

export interface Policy {
  /** The file, if there is one. */
  readonly path: string | undefined
  readonly caps: Readonly<Record<"session" | "checkpoint" | "handover" | "ledger", Term<number>>>
  readonly archive: Term<boolean>
  readonly strandedAfterMs: Term<number>
  readonly problems: ReadonlyArray<Problem>
  /** Keys of the session block that look like a slip for one that is missing. */
  readonly slips: ReadonlyArray<Problem>
}

type Reader<A> = readonly [expected: string, read: (text: string) => A | undefined]

const wholeNumber = (text: string): number | undefined => (/^\d+$/.test(text) ? Number(text) : undefined)

const COUNT: Reader<number> = ["a whole number", wholeNumber]
const MINUTES: Reader<number> = ["a whole number of minutes", (text) => durationOf(`${wholeNumber(text)}m`)]
const SPAN: Reader<number> = ["a duration such as 90m, 12h or 2d", durationOf]
const SWITCH: Reader<boolean> = [
  "true or false",
  (text) => (/^(true|false)$/i.test(text) ? /^t/i.test(text) : undefined),
]

const isEmpty = (node: unknown): boolean => node === undefined || node === null || (isScalar(node) && !node.value)

const termIn = <A>(path: string, { document, lineOf }: Yaml, key: string, [expected, read]: Reader<A>): Term<A> => {
  const names = key.split(".")
  let node: unknown = document.contents
  for (const [depth, name] of names.entries()) {
    if (isEmpty(node)) return { key }
    if (!isMap(node)) {
      const message = `${names.slice(0, depth).join(".")} must be a block of \`name: value\` lines`
      return { key, problem: { path, line: lineOf(node), message } }
    }
    const child: unknown = node.get(name, true)
    node = isAlias(child) ? child.resolve(document) : child
  }
  if (node === undefined) return { key }
  const text = isScalar(node) ? String(node.value) : undefined
  const value = text === undefined ? undefined : read(text)
  const message = `${key} must be ${expected}${text === undefined ? "" : `, not ${quoted(text)}`}`
  return value === undefined ? { key, problem: { path, line: lineOf(node), message } } : { key, value }
}

/** The block has many keys that are other tools' business, so only a near miss is worth a word. */
const slipsIn = (path: string, { document, lineOf }: Yaml): Array<Problem> => {
  const block = document.get("session", true)
  if (!isMap(block)) return []
  const missing = ["retention_max_files", "archive", "stranded_after"].filter((name) => !block.has(name))
  return block.items.flatMap(({ key }) => {
    const typed = isScalar(key) ? String(key.value) : ""
    const meant = missing.find((name) => distance(name, typed.toLowerCase()) <= 2)
    return meant ? { path, line: lineOf(key), message: `session.${typed} has no effect. Did you mean ${meant}?` } : []
  })
}

const OUR_BLOCK = /^["']?(session|checkpoint|handover|ledger)\b/

/** The tool that owns the policy takes values that YAML does not, so what is inside another block cannot fail it. */
const parsePolicy = (path: string, text: string): Either.Either<Yaml, Problem> =>
  Either.orElse(parseYaml(path, text), () => {
    let foreign = false
    const ours = linesOf(text).map((line) => {
      if (/^[^\s#-]/.test(line)) foreign = /^[\w.-]+:\s*(#|$)/.test(line) && !OUR_BLOCK.test(line)
      else if (foreign) return ""
      return line
    })
    return parseYaml(path, ours.join("\n"))
  })

/** The policy file's terms, with those of the settings in their place. Its other blocks are not looked at. */
export const readPolicy = (files: Files["Type"], path: string, settings: RecordSettings): Policy => {
  const expected = settings.policy !== undefined || files.stat(path) !== undefined
  const yaml = expected ? Either.flatMap(textAt(files, path), (text) => parsePolicy(path, text)) : undefined
  const written = <A>(key: string, reader: Reader<A>): Term<A> =>
    yaml === undefined
      ? { key }
      : Either.match(yaml, {
          onLeft: (problem) => ({ key, problem }),
          onRight: (parsed) => termIn(path, parsed, key, reader),
        })
  const set = <A>(name: keyof RecordSettings, value: A | undefined): Term<A> | undefined =>
    value === undefined ? undefined : { key: `records.${name}`, value }

  const caps = {
    session: set("max_sessions", settings.max_sessions) ?? written("session.retention_max_files", COUNT),
    checkpoint: set("max_checkpoints", settings.max_checkpoints) ?? written("checkpoint.retention_max_files", COUNT),
    handover: set("max_handovers", settings.max_handovers) ?? written("handover.retention_max_files", COUNT),
    ledger: set("max_ledger_lines", settings.max_ledger_lines) ?? written("ledger.retention_max_lines", COUNT),
  }
  const archive = set("archive", settings.archive) ?? written("session.archive", SWITCH)
  const stranded =
    set("stranded_after", durationOf(settings.stranded_after ?? "")) ?? written("session.stranded_after", SPAN)
  const stale = written("session.freshness.stale_minutes", MINUTES)
  const terms = [...Object.values(caps), archive, stranded, stale, written("session.freshness.fresh_minutes", MINUTES)]
  return {
    path: expected ? path : undefined,
    caps,
    archive,
    strandedAfterMs: stranded.value === undefined && !stranded.problem && stale.value !== undefined ? stale : stranded,
    problems: [...new Map(terms.flatMap(({ problem }) => (problem ? [[problem.message, problem]] : []))).values()],
    slips: yaml && Either.isRight(yaml) ? slipsIn(path, yaml.right) : [],
  }
}
