import { isatty } from "node:tty"
import type * as Clack from "@clack/prompts"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Prompt } from "./prompt.js"

/** Questions go to stderr, so that stdout stays the result alone. */
const ask = <A>(
  question: (clack: typeof Clack, common: Clack.CommonOptions) => Promise<A>,
): Effect.Effect<Exclude<A, symbol> | undefined> =>
  Effect.promise(async (signal) => {
    const answer = await question(await import("@clack/prompts"), { output: process.stderr, signal })
    return typeof answer === "symbol" ? undefined : (answer as Exclude<A, symbol>)
  })

export const PromptLive: Layer.Layer<Prompt> = Layer.sync(Prompt, () => ({
  interactive: isatty(0) && isatty(2),
  checklist: (message, groups, ticked) =>
    ask((clack, common) =>
      clack.groupMultiselect<string>({
        ...common,
        message,
        options: Object.fromEntries(groups.map(([title, choices]) => [title, [...choices]])),
        initialValues: [...ticked],
        required: false,
      }),
    ),
  choose: (message, choices) =>
    ask((clack, common) => clack.select<string>({ ...common, message, options: [...choices] })).pipe(
      Effect.map((answer) => choices.find(({ value }) => value === answer)?.value),
    ),
  screen: (screen, start) =>
    Effect.flatMap(
      Effect.promise(() => import("./run-screen.js")),
      ({ runScreen }) => runScreen(screen, start),
    ),
  text: (message) => ask((clack, common) => clack.text({ ...common, message, defaultValue: "" })),
}))
