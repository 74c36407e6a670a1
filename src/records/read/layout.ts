import * as Either from "effect/Either"
import type { Files } from "../../../services/files/files.js"
import { climbsOut, joined } from "../../../steps/load/paths.js"
import type { RecordSettings } from "../../../steps/load/record-settings.js"
import { type Problem, textAt } from "./text.js"
import { parseYaml } from "./yaml.js"

export interface Layout {
  readonly sessions: string
  readonly state: string
  readonly policy: string
  /** In the legacy layout the state folder is committed, so every checkout has the same one. */
  readonly legacy: boolean
  readonly problems: ReadonlyArray<Problem>
}

const MANIFEST = ".ai/manifest.yaml"
const CURRENT = { sessions: ".ai/repo/sessions", state: ".ai/local/state", policy: ".ai/repo/policy.yaml" }
const LEGACY = { sessions: ".majordomus/state/sessions", state: ".majordomus/state", policy: ".majordomus/policy.yaml" }

type Places = typeof CURRENT

const placesInManifest = (text: string): Either.Either<Places, Problem> =>
  Either.flatMap(parseYaml(MANIFEST, text), ({ document }) => {
    const place = (keys: ReadonlyArray<string>, ...rest: ReadonlyArray<string>): string | undefined => {
      const value = document.getIn(keys)
      return typeof value === "string" && value !== "" ? joined(".ai", value, ...rest) : undefined
    }
    const places = {
      sessions: place(["sections", "sessions"]) ?? CURRENT.sessions,
      state: place(["local", "path"], "state") ?? CURRENT.state,
      policy: place(["sections", "policy"]) ?? CURRENT.policy,
    }
    const outside = Object.values(places).find((path) => path === "" || climbsOut(path))
    return outside === undefined
      ? Either.right(places)
      : Either.left({ path: MANIFEST, message: `names ${outside || "."}, which is not below the repository's root` })
  })

/** The settings first, then the manifest, then whichever layout the repository shows signs of. */
export const findLayout = (files: Files["Type"], settings: RecordSettings): Layout => {
  const exists = (path: string): boolean => files.stat(path) !== undefined
  // Other tools keep a manifest under that name too.
  const manifest = Either.getOrElse(textAt(files, MANIFEST), () => "")
  const declared = manifest.includes("ai-repository/") ? placesInManifest(manifest) : Either.right(CURRENT)
  const current = Either.getOrElse(declared, () => CURRENT)
  const legacy = !Object.values(current).some(exists) && Object.values(LEGACY).some(exists)
  const places = legacy ? LEGACY : current
  const state = settings.state ?? places.state
  const inState = `${state}/sessions`
  const sessions = settings.sessions ?? (!exists(places.sessions) && exists(inState) ? inState : places.sessions)
  // Listing one of these gives no names, which would pass for no records. The dot follows a symlink.
  const unlistable = [sessions, state]
    .filter((path) => exists(path) && files.stat(`${path}/.`)?.kind !== "directory")
    .map((path) => ({ path, message: "is not a folder, so no records were read from it" }))
  return {
    sessions,
    state,
    policy: settings.policy ?? places.policy,
    legacy,
    problems: [...(Either.isLeft(declared) ? [declared.left] : []), ...unlistable],
  }
}
