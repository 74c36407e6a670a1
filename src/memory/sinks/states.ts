import { englishFor } from "../../../base/words.js"

const TERMINAL = new RegExp(`^${englishFor("settled")}`, "i")

/** An entry in one of these is waiting for somebody to promote it. */
export const WAITING = ["READY", "PROMOTE_CANDIDATE", "RULE_CANDIDATE", "VALIDATED"]

/** The states of all the templates, other than the terminal ones. */
export const USUAL_STATES = [...WAITING, "RAW", "WATCHING", "OPEN", "IN_PROGRESS", "ACTIVE", "COMPLETE", "ABANDONED"]

export const isTerminal = (state: string): boolean => TERMINAL.test(state)

/** The state that a Status value starts with, in any letter case and with spaces or hyphens for underscores. */
export const stateIn = (value: string, declared: ReadonlyArray<string> = []): string | undefined => {
  const start = value.replace(/^\P{L}+|['’]/gu, "").toUpperCase()
  const words = `${start.replace(/[^\p{L}\d]+/gu, "_")}_`
  const known = [...declared, ...USUAL_STATES, "WONT_FIX"].filter((state) => words.startsWith(`${state}_`))
  return known.sort((a, b) => b.length - a.length)[0] ?? /^\p{L}+(_\p{L}+)*/u.exec(start)?.[0]
}

/** The choices on a format's Status line, without their remarks and destinations. */
export const statesDeclaredBy = (value: string): Array<string> => {
  const choices = value.replace(/\([^()]*\)|(→|->)[^|·]*/g, "").split(/[|·,/]|\bor\b/)
  const capitals = choices.flatMap((choice) => choice.match(/\b[A-Z]{2,}(?:[ _-][A-Z]{2,})*\b/g) ?? [])
  // One lower-case word is a placeholder, as in `<state>`.
  const names = capitals.length > 0 || choices.length < 2 ? capitals : choices
  return names
    .map(
      (name) =>
        name
          .toUpperCase()
          .match(/\p{L}+/gu)
          ?.join("_") ?? "",
    )
    .filter(Boolean)
}
