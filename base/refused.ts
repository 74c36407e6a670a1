import * as Data from "effect/Data"

/** The command cannot do what was asked, and changed nothing. `why` names the remedy. */
export class Refused extends Data.TaggedError("Refused")<{ readonly why: string }> {
  override get message(): string {
    return this.why
  }
}

export class InvalidFile extends Data.TaggedError("InvalidFile")<{
  readonly file: string
  readonly problem: string
  readonly position?: { readonly line: number; readonly column: number }
}> {
  override get message(): string {
    return `${this.file}${this.position ? `:${this.position.line}:${this.position.column}` : ""}: ${this.problem}`
  }
}
