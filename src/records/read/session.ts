import * as Either from "effect/Either"
import { linesOf, type Problem, textAt } from "../../../repository/read/text-file.js"
import type { Files } from "../../../services/files/files.js"
import { type Fields, parseFields, parseFrontMatter, scalarOf, type Value } from "./fields.js"
import { faultsOfClosed, faultsOfOpen } from "./shape.js"
import { timeOf } from "./time.js"

export interface Reference extends Value {
  readonly kind: "checkpoint" | "handover"
}

/** What the checks need of a record. One that could not be parsed has only `problems`. */
export interface Session {
  readonly path: string
  readonly parsed: boolean
  readonly problems: ReadonlyArray<Problem>
  readonly id?: Value
  readonly startedMs?: number
  readonly worktree?: string
  readonly worktreeId?: string
  readonly references: ReadonlyArray<Reference>
}

const referencesOf = (fields: Fields, kind: Reference["kind"]): Array<Reference> =>
  (fields.get(`${kind}s`)?.values ?? []).map((value) => ({ ...value, kind }))

const sessionOf = (path: string, read: Either.Either<Fields, Problem>, faultsOf: typeof faultsOfOpen): Session =>
  Either.match(read, {
    onLeft: (problem) => ({ path, parsed: false, problems: [problem], references: [] }),
    onRight: (fields) => ({
      path,
      parsed: true,
      problems: faultsOf(fields).map((fault) => ({ path, ...fault })),
      id: fields.get("session_id")?.values[0],
      startedMs: timeOf(scalarOf(fields, "started_at")),
      worktree: scalarOf(fields, "worktree"),
      worktreeId: scalarOf(fields, "worktree_id"),
      references: [...referencesOf(fields, "checkpoint"), ...referencesOf(fields, "handover")],
    }),
  })

export const frontMatterAt = (files: Files["Type"], path: string): Either.Either<Fields, Problem> =>
  Either.flatMap(textAt(files, path), (text) => parseFrontMatter(path, text))

export const readClosed = (files: Files["Type"], path: string): Session =>
  sessionOf(path, frontMatterAt(files, path), faultsOfClosed)

export const readOpen = (files: Files["Type"], path: string): Session =>
  sessionOf(
    path,
    Either.flatMap(textAt(files, path), (text) =>
      text.trim() === "" ? Either.left({ path, line: 1, message: "is empty" }) : parseFields(path, linesOf(text), 1),
    ),
    faultsOfOpen,
  )
