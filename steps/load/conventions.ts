import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { InvalidFile } from "../../base/refused.js"
import { decodeStrictly, readConfig } from "../../repository/read/json-file.js"
import type { FileFailed, Files } from "../../services/files/files.js"
import { shipped } from "../../services/files/package.js"
import { ServedWhen } from "./rule.js"

/** A habit that lets the scanner prove what it would otherwise have to judge. */
const Convention = Schema.Struct({
  name: Schema.String,
  proves: Schema.String,
  pitch: Schema.String,
  /** What replaces `served_when` in a rule that adopts it. */
  graduates_to: Schema.Struct(ServedWhen),
})
export type Convention = typeof Convention.Type

const Catalog = Schema.Struct({ schema_version: Schema.Literal(1), conventions: Schema.Array(Convention) })

export const loadConventions: Effect.Effect<ReadonlyArray<Convention>, InvalidFile | FileFailed, Files> = Effect.gen(
  function* () {
    const file = shipped("conventions.json")
    const catalog = decodeStrictly(Catalog, yield* readConfig(file))
    return (yield* Either.mapLeft(catalog, (problem) => new InvalidFile({ file, problem }))).conventions
  },
)
