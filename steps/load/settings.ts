import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { escapeGlob } from "../../base/glob.js"
import { SETTINGS } from "../../base/our-files.js"
import { joined } from "../../base/paths.js"
import { InvalidFile } from "../../base/refused.js"
import { RepositoryPath } from "../../base/repository-path.js"
import { SiteSetting } from "../../repository/links/sites/setting.js"
import { decodeStrictly, readConfig, requireVersion } from "../../repository/read/json-file.js"
import type { FileFailed, Files } from "../../services/files/files.js"
import { frozenRecords, RecordSettings } from "./record-settings.js"
import { frozenSinks, SinkSettings } from "./sink-settings.js"

export const Severity = Schema.Literal("error", "warning", "info")
export type Severity = typeof Severity.Type

const DocsLayout = Schema.Struct({
  index: Schema.optional(RepositoryPath).annotations({ description: "The generated index." }),
  pages: Schema.optional(RepositoryPath).annotations({ description: "The folder of the pages that a split makes." }),
  agent_file: Schema.optional(RepositoryPath).annotations({ description: "The file that points agents to the index." }),
  oversized_lines: Schema.optional(Schema.NonNegativeInt).annotations({
    description: "A longer document is offered for a split.",
  }),
}).annotations({
  description: "Where the docs commands write, and when they offer a split. Paths start at the repository's root.",
})

/** No field may name a model, a command, a URL or a vault: a clone must not be able to choose those. */
export const Settings = Schema.Struct({
  $schema: Schema.optional(Schema.String),
  schema_version: Schema.optional(Schema.Literal(1)),
  checks: Schema.optionalWith(
    Schema.Record({ key: Schema.String, value: Schema.Literal(...Severity.literals, "off") }),
    {
      default: () => ({}),
    },
  ).annotations({ description: "A severity, or off, by check id." }),
  docs: Schema.optionalWith(RepositoryPath, { default: () => "docs" }).annotations({ description: "The docs folder." }),
  docs_layout: Schema.optional(DocsLayout),
  sites: Schema.optionalWith(Schema.Array(SiteSetting), { default: () => [] }).annotations({
    description: "Sites that are not found by their config file.",
  }),
  sinks: Schema.optional(SinkSettings),
  records: Schema.optional(RecordSettings),
})
export type Settings = typeof Settings.Type

/** The globs of what the settings name as history. */
export const frozenBy = (settings: Settings): ReadonlyArray<string> => [
  `${escapeGlob(joined(settings.docs, "archive"))}/`,
  ...frozenSinks(settings.sinks),
  ...frozenRecords(settings.records),
]

export const loadSettings: Effect.Effect<Settings, InvalidFile | FileFailed, Files> = Effect.gen(function* () {
  const json = yield* readConfig(SETTINGS)
  yield* requireVersion(SETTINGS, json, 1)
  return yield* Either.mapLeft(
    decodeStrictly(Settings, json === undefined ? {} : json),
    (problem) => new InvalidFile({ file: SETTINGS, problem }),
  )
})
