import * as Effect from "effect/Effect"
import { commonFlags } from "../arguments.js"
import { type Command, type CommandTable, command, LOADED_BY } from "../command.js"
import { COMPLETION, type Place, type Shell } from "../completion.js"

/** A place for the bare command, for each listed command, and for each first word of a longer name. */
const placesOf = (table: CommandTable): Promise<Array<Place>> => {
  const listed = Object.keys(table).filter((name) => table[name]?.summary)
  const names = [...new Set(listed.flatMap((name) => [name.replace(/ .*/, ""), name]))]
  const placeOf = async (name: string): Promise<Place> => {
    // Loading one of these would come back here.
    const loaded = name.startsWith("completions") ? undefined : (await table[name || "check"]?.load())?.default
    const next = names.filter((other) => other.replace(/ ?\S+$/, "") === name)
    return {
      name,
      words: next.map((other) => [other.replace(/.* /, ""), table[other]?.summary ?? `The ${other} commands`] as const),
      flags: loaded ? { ...loaded.flags, ...commonFlags(loaded) } : {},
      takesPaths: (loaded?.operands ?? []).some((operand) => /PATH|FILE|GLOB|FROM/.test(operand)),
    }
  }
  return Promise.all(["", ...names].map(placeOf))
}

export const completionsFor = async (shell: Shell, table: CommandTable): Promise<{ readonly default: Command }> => {
  const output = { text: COMPLETION[shell](await placesOf(table)) }
  return {
    default: command({
      description: `Prints a script that completes commands, flags and their values. Add to your ${shell} start-up file: ${LOADED_BY[shell]}`,
      examples: [`completions ${shell}`],
      flags: {},
      formats: ["text"],
      run: () => Effect.succeed(output),
      // A shell starts anywhere, most often outside a repository.
      orElse: () => output,
    }),
  }
}
