import * as Effect from "effect/Effect"
import { type FileFailed, Files } from "../../../services/files/files.js"
import { hasProtectedName } from "../../../steps/load/governance.js"
import type { Settings } from "../../../steps/load/settings.js"
import { findLayout, type Layout } from "./layout.js"
import { type Ledger, readLedger } from "./ledger.js"
import { type Policy, readPolicy } from "./policy.js"

/** A folder of records of one kind. */
export interface RecordFolder {
  readonly kind: "session" | "checkpoint" | "handover"
  readonly folder: string
  /** By name. The archive is not among them. */
  readonly paths: ReadonlyArray<string>
}

/** Where a repository's records are, and the policy for them. No record has been opened yet. */
export interface Store {
  readonly layout: Layout
  readonly policy: Policy
  readonly folders: readonly [sessions: RecordFolder, checkpoints: RecordFolder, handovers: RecordFolder]
  readonly ledger: Ledger
}

/** A README is not a record, and nor is the `.tmp.*` file that an interrupted writer left. */
export const recordsIn = (folder: string, extension: RegExp): Effect.Effect<Array<string>, FileFailed, Files> =>
  Effect.map(
    Effect.flatMap(Files, (files) => files.list(folder)),
    (names) =>
      names
        .filter((name) => extension.test(name) && !name.startsWith(".") && !hasProtectedName(name))
        .map((name) => `${folder}/${name}`),
  )

const folderOf = (kind: RecordFolder["kind"], folder: string): Effect.Effect<RecordFolder, FileFailed, Files> =>
  Effect.map(recordsIn(folder, /\.md$/i), (paths) => ({ kind, folder, paths }))

export const openStore = ({ records = {} }: Settings): Effect.Effect<Store, FileFailed, Files> =>
  Effect.gen(function* () {
    const files = yield* Files
    const layout = findLayout(files, records)
    return {
      layout,
      policy: readPolicy(files, layout.policy, records),
      folders: [
        yield* folderOf("session", layout.sessions),
        yield* folderOf("checkpoint", `${layout.state}/checkpoints`),
        yield* folderOf("handover", `${layout.state}/handovers`),
      ],
      ledger: readLedger(files, `${layout.state}/ledger.jsonl`),
    }
  })
