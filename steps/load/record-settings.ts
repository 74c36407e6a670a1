import * as Schema from "effect/Schema"
import { escapeGlob } from "../../base/glob.js"
import { RepositoryPath } from "../../base/repository-path.js"

export const DURATION = /^(\d+(?:\.\d+)?) ?([smhd])$/

const Place = RepositoryPath.pipe(
  Schema.filter((path) => path !== "" || "must be below the repository's root", { jsonSchema: {} }),
)

const described = <A, I>(schema: Schema.Schema<A, I>, description: string): Schema.optional<Schema.Schema<A, I>> =>
  Schema.optional(schema).annotations({ description })

export const RecordSettings = Schema.Struct({
  sessions: described(Place, "The folder of closed sessions."),
  state: described(Place, "The folder of open sessions, checkpoints, handovers and the ledger."),
  policy: described(Place, "The policy file."),
  max_sessions: described(Schema.NonNegativeInt, "In place of the policy's session.retention_max_files."),
  max_checkpoints: described(Schema.NonNegativeInt, "In place of the policy's checkpoint.retention_max_files."),
  max_handovers: described(Schema.NonNegativeInt, "In place of the policy's handover.retention_max_files."),
  max_ledger_lines: described(Schema.NonNegativeInt, "In place of the policy's ledger.retention_max_lines."),
  archive: described(Schema.Boolean, "In place of the policy's session.archive."),
  stranded_after: described(
    Schema.String.pipe(Schema.pattern(DURATION, { message: () => "must be a duration such as 90m, 12h or 2d" })),
    "In place of the policy's session.stranded_after.",
  ),
}).annotations({ description: "Where work records are, and the policy for them." })
export type RecordSettings = typeof RecordSettings.Type

export const frozenRecords = ({ sessions, state }: RecordSettings = {}): Array<string> =>
  [sessions, state].flatMap((folder) => (folder ? `${escapeGlob(folder)}/` : []))
