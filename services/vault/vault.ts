import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type { FileFailed, Files } from "../files/files.js"

export interface Note {
  /** The file's name, without its extension. */
  readonly name: string
  readonly text: string
  /** A file of the repository that the note stands in for. */
  readonly source: string
}

/** A folder of Markdown notes that outlives any one repository. Optional, like the model. */
export class Vault extends Context.Tag("dochygiene/Vault")<
  Vault,
  {
    /** Why it can take no note. */
    readonly problem: string | undefined
    /** Gives the new note's path. No note is ever overwritten: a name that is taken gets a number. */
    readonly add: (note: Note) => Effect.Effect<string, FileFailed>
    /** Takes back a note that `add` made. */
    readonly withdraw: (path: string) => Effect.Effect<void, FileFailed>
  }
>() {}

/** With four bytes to a character, this leaves room in a name of 255 bytes. */
const LONGEST_NAME = 60

/** The folder is never made: a mistyped path would swallow notes where nobody looks. */
export const vaultIn = (files: Files["Type"], folder: string): Vault["Type"] => {
  const add = (note: Note, count: number): Effect.Effect<string, FileFailed> => {
    const name = Array.from(note.name.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, "-").replace(/^-+/, ""))
    const path = `${folder}/${name.slice(0, LONGEST_NAME).join("")}${count > 1 ? `-${count}` : ""}.md`
    return files.write(path, note.text, { exclusive: true }).pipe(
      Effect.as(path),
      Effect.catchIf(
        ({ code }) => code === "EEXIST",
        () => add(note, count + 1),
      ),
    )
  }
  return {
    // The dot makes a symlink to a folder count as one.
    problem: files.stat(`${folder}/.`)
      ? undefined
      : `the vault ${folder} is not a folder; create it, or correct --vault`,
    add: (note) => add(note, 1),
    withdraw: files.remove,
  }
}
