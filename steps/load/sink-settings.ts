import * as Schema from "effect/Schema"
import { escapeGlob } from "../../base/glob.js"
import { RepositoryPath } from "../../base/repository-path.js"

export const SinkSettings = Schema.Array(RepositoryPath).annotations({ description: "More memory files to audit." })

export const frozenSinks = (sinks: typeof SinkSettings.Type = []): Array<string> => sinks.map(escapeGlob)
