import * as Schema from "effect/Schema"
import { escapeGlob } from "./glob.js"
import { RepositoryPath } from "./repository-path.js"

export const RecordSettings = Schema.Struct({
  sessions: Schema.optional(RepositoryPath),
  state: Schema.optional(RepositoryPath),
}).annotations({ description: "Where work records are." })

export const frozenRecords = ({ sessions, state }: typeof RecordSettings.Type = {}): Array<string> =>
  [sessions, state].flatMap((folder) => (folder ? `${escapeGlob(folder)}/` : []))
