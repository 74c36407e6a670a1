import * as Schema from "effect/Schema"
import { climbsOut, joined } from "./paths.js"

/** A path inside the repository, however it was typed. */
export const RepositoryPath = Schema.transform(
  Schema.String.pipe(
    Schema.filter((path) => !climbsOut(joined(path.replaceAll("\\", "/"))) || "must be inside the repository", {
      jsonSchema: {},
    }),
  ),
  Schema.String,
  { decode: (path) => joined(path.replaceAll("\\", "/")), encode: (path) => path },
)
