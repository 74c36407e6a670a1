export type Look = "bold" | "dim" | "inverse" | "green" | "yellow" | "cyan"

/** Text in one look. It is `printable`. */
export type Span = readonly [text: string, look?: Look]
export type Line = ReadonlyArray<Span>

export interface Size {
  readonly columns: number
  readonly rows: number
}

/** A question that takes the whole terminal. Both functions are pure, so a test needs no terminal. */
export interface Screen<State> {
  /** At most `rows` lines, of at most `columns` cells. */
  readonly draw: (state: State, size: Size) => ReadonlyArray<Line>
  /** `key` is the character typed, or a name as readline gives it: `up`, `pagedown`, `return`, `escape`, `backspace`. */
  readonly press: (state: State, key: string, size: Size) => State | "done" | "cancel"
}
