import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { SETTINGS } from "../../base/our-files.js"
import type { InvalidFile } from "../../base/refused.js"
import { type FileFailed, Files } from "../../services/files/files.js"
import { type Convention, loadConventions } from "./conventions.js"
import { type Governance, governanceOf } from "./governance.js"
import { placesInManifest } from "./manifest.js"
import { frozenRecords } from "./record-settings.js"
import { loadRulebook, type Rulebook, withFrozen } from "./rulebook.js"
import { frozenBy, loadSettings, type Settings } from "./settings.js"

export interface Loaded {
  readonly rulebook: Rulebook
  readonly governance: Governance
  readonly settings: Settings
  readonly conventions: ReadonlyArray<Convention>
  readonly warnings: ReadonlyArray<string>
}

/** `checks` is every check that the settings may name. */
export const load = (
  checks: ReadonlyArray<{ readonly id: string }>,
): Effect.Effect<Loaded, InvalidFile | FileFailed, Files> =>
  Effect.gen(function* () {
    const files = yield* Files
    const settings = yield* loadSettings
    const places = placesInManifest(files)
    const settled = withFrozen(yield* loadRulebook, frozenBy(settings), "the settings")
    const rulebook = withFrozen(settled, frozenRecords(Either.getOrUndefined(places)), "the manifest")
    const unknown = Object.keys(settings.checks).filter((id) => !checks.some((check) => check.id === id))
    return {
      rulebook,
      governance: governanceOf(rulebook, (path) => files.stat(path) !== undefined),
      settings,
      conventions: yield* loadConventions,
      warnings: [
        ...rulebook.warnings,
        ...unknown.map((id) => `${SETTINGS}: there is no check named ${id}`),
        ...(Either.isLeft(places)
          ? [`${places.left.path} ${places.left.message}. Its folders of records are not frozen.`]
          : []),
      ],
    }
  })
