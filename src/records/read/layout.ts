import * as Either from "effect/Either"
import type { Problem } from "../../../repository/read/text-file.js"
import type { Files } from "../../../services/files/files.js"
import { placesInManifest, USUAL_PLACES } from "../../../steps/load/manifest.js"
import type { RecordSettings } from "../../../steps/load/record-settings.js"

export interface Layout {
  readonly sessions: string
  readonly state: string
  readonly policy: string
  /** In the legacy layout the state folder is committed, so every checkout has the same one. */
  readonly legacy: boolean
  readonly problems: ReadonlyArray<Problem>
}

const LEGACY = { sessions: ".majordomus/state/sessions", state: ".majordomus/state", policy: ".majordomus/policy.yaml" }

/** The settings first, then the manifest, then whichever layout the repository shows signs of. */
export const findLayout = (files: Files["Type"], settings: RecordSettings): Layout => {
  const exists = (path: string): boolean => files.stat(path) !== undefined
  const declared = placesInManifest(files)
  const current = Either.getOrElse(declared, () => USUAL_PLACES)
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
