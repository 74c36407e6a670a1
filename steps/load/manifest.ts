/** Where majordomus's manifest says that the work records are. */
import * as Either from "effect/Either"
import { climbsOut, joined } from "../../base/paths.js"
import { type Problem, textAt } from "../../repository/read/text-file.js"
import { parseYaml } from "../../repository/read/yaml.js"
import type { Files } from "../../services/files/files.js"

export const MANIFEST = ".ai/manifest.yaml"

export const USUAL_PLACES = { sessions: ".ai/repo/sessions", state: ".ai/local/state", policy: ".ai/repo/policy.yaml" }

type Places = typeof USUAL_PLACES

const placesIn = (text: string): Either.Either<Places, Problem> =>
  Either.flatMap(parseYaml(MANIFEST, text), ({ document }) => {
    const place = (keys: ReadonlyArray<string>, ...rest: ReadonlyArray<string>): string | undefined => {
      const value = document.getIn(keys)
      return typeof value === "string" && value !== "" ? joined(".ai", value, ...rest) : undefined
    }
    const places = {
      sessions: place(["sections", "sessions"]) ?? USUAL_PLACES.sessions,
      state: place(["local", "path"], "state") ?? USUAL_PLACES.state,
      policy: place(["sections", "policy"]) ?? USUAL_PLACES.policy,
    }
    const outside = Object.values(places).find((path) => path === "" || climbsOut(path))
    return outside === undefined
      ? Either.right(places)
      : Either.left({ path: MANIFEST, message: `names ${outside || "."}, which is not below the repository's root` })
  })

/** The usual places stand for those that it leaves out, and for all when there is no manifest. */
export const placesInManifest = (files: Files["Type"]): Either.Either<Places, Problem> => {
  const text = Either.getOrElse(textAt(files, MANIFEST), () => "")
  // Other tools keep a manifest under that name too.
  return text.includes("ai-repository/") ? placesIn(text) : Either.right(USUAL_PLACES)
}
