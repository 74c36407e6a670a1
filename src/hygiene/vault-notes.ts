import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { Files } from "../../services/files/files.js"
import { type Note, Vault } from "../../services/vault/vault.js"
import type { Failure } from "../errors.js"

/**
 * Notes are written before the commit, so that no source goes without one. Afterwards, however the run ended, a note
 * whose source is still there is taken back. A dry run writes none.
 */
export const guardingNotes =
  (dryRun: boolean | undefined) =>
  <A, R>(run: Effect.Effect<A, Failure, R>): Effect.Effect<A, Failure, R | Files> =>
    Effect.gen(function* () {
      const vault = Option.getOrUndefined(yield* Effect.serviceOption(Vault))
      if (!vault) return yield* run
      const files = yield* Files
      const written = new Map<string, Note>()
      const add: Vault["Type"]["add"] = (note) =>
        dryRun
          ? Effect.as(Effect.logInfo(`Would add a note to the vault:\n${note.text}`), note.name)
          : Effect.tap(vault.add(note), (path) => void written.set(path, note))
      const settle = ([path, { source }]: readonly [string, Note]): Effect.Effect<void> =>
        files.stat(source)
          ? Effect.catchAll(vault.withdraw(path), ({ message }) => Effect.logWarning(message))
          : Effect.logInfo(`Added the note ${path}`)
      return yield* run.pipe(
        Effect.provideService(Vault, { ...vault, add }),
        // The next run settles the journal, and may yet remove the sources.
        Effect.tapErrorTag("RollbackFailed", () => Effect.sync(() => written.clear())),
        Effect.ensuring(Effect.suspend(() => Effect.forEach(written, settle))),
      )
    })
