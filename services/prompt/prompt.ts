import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Screen } from "./screen.js"

export interface Choice<Value extends string = string> {
  readonly value: Value
  readonly label: string
  /** Shown for the row under the cursor. */
  readonly hint?: string
}

/** Questions for a person. Each answer is `undefined` when they cancel. Ask only when `interactive`. */
export class Prompt extends Context.Tag("dochygiene/Prompt")<
  Prompt,
  {
    readonly interactive: boolean
    readonly checklist: (
      message: string,
      groups: ReadonlyArray<readonly [title: string, choices: ReadonlyArray<Choice>]>,
      ticked: ReadonlyArray<string>,
    ) => Effect.Effect<ReadonlyArray<string> | undefined>
    readonly choose: <Value extends string>(
      message: string,
      choices: ReadonlyArray<Choice<Value>>,
    ) => Effect.Effect<Value | undefined>
    /** The state in which the person left the screen. */
    readonly screen: <State>(screen: Screen<State>, start: State) => Effect.Effect<State | undefined>
    /** One line, as typed: `""` for none. A prompt that a user supplies may lack it. */
    readonly text?: (message: string) => Effect.Effect<string | undefined>
  }
>() {}
