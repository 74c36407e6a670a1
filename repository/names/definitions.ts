import { anyOf } from "../../base/any-of.js"
import { grouped } from "../../base/grouped.js"
import { memoize } from "../../base/memoize.js"
import type { Kind, Language } from "./languages.js"

/** Whether a text defines a name. */

export interface Name {
  readonly kind: Kind
  /** A flag has no dashes before it. */
  readonly name: string
}

export const nameKey = ({ kind, name }: Name): string => `${kind} ${name}`

const camel = (name: string): string => name.replace(/[-_](\w)/g, (_, letter: string) => letter.toUpperCase())

/** Many libraries make a flag of a field or a parameter, so its name in code is spelled otherwise. */
export const spellingsOf = ({ kind, name }: Name): Array<string> => {
  if (kind !== "flag" && kind !== "subcommand") return [name]
  const forms = kind === "flag" && name.startsWith("no-") ? [name, name.slice(3)] : [name]
  return [...new Set(forms.flatMap((form) => [form, form.replaceAll("-", "_"), camel(form), camel(`-${form}`)]))]
}

/** Finds whole names. A name in a longer one that a hyphen joins is found too, which errs towards silence. */
export const anyName = (spellings: Iterable<string>, flags = ""): RegExp =>
  new RegExp(String.raw`\b${anyOf([...new Set(spellings)].sort())}\b`, flags)

/** Gives each place of each spelling, also where they overlap, so that none is found or missed because of another. */
export const nameSearch = (all: Iterable<string>): ((text: string) => Iterable<readonly [string, number]>) => {
  const spellings = new Set(all)
  const pattern = anyName(spellings, "g")
  return function* (text) {
    for (let from = 0; spellings.size > 0; ) {
      pattern.lastIndex = from
      const match = pattern.exec(text)
      if (!match) return
      const { 0: longest, index } = match
      yield [longest, index]
      for (const { index: end } of /\W/.test(longest) ? longest.matchAll(/\W/g) : [])
        if (spellings.has(longest.slice(0, end))) yield [longest.slice(0, end), index]
      from = index + 1
    }
  }
}

/** What an attribute or a decorator on the line above makes of a declaration. */
const DERIVED: ReadonlyArray<{ readonly kind: Kind; readonly above: RegExp; readonly line: RegExp }> = [
  { kind: "flag", above: /#\[(arg|clap|structopt)\(.*\blong\b(?! =)/, line: /^\s*(?:pub(?:\(\w+\))? )?(\w+):/ },
  { kind: "flag", above: /@(Option|Flag)\b/, line: /^\s*(?:public )?var (\w+)/ },
  { kind: "flag", above: /(?:)/, line: /^\s*(\w+): .*typer\.Option\(/ },
  { kind: "subcommand", above: /^\s*@\w+\.(command|group)(\(\))?\s*$/, line: /^\s*(?:async )?def (\w+)/ },
]

/** The variants of a Rust enum that derives its subcommands. */
const isVariant = (text: string, at: number, line: string, spelling: string): boolean =>
  line.startsWith(`    ${spelling}`) &&
  /derive\([^)]*(Subcommand|Parser|StructOpt)[^)]*\)\]\s*(#\[.*\]\s*)*(pub(\(\w+\))? )?enum/.test(
    text.slice(text.lastIndexOf("\n}", at) + 1, at),
  )

const LONGEST_LINE = 400

/** The line around an offset, and the one above it. A minified file has none. */
export const linesAt = (text: string, at: number): readonly [line: string, above: string] => {
  const before = text.slice(Math.max(0, at - 2 * LONGEST_LINE), at).split("\n")
  const line = (before.at(-1) ?? "") + (/^.*/.exec(text.slice(at, at + LONGEST_LINE))?.[0] ?? "")
  return line.length > LONGEST_LINE ? ["", ""] : [line, before.at(-2) ?? ""]
}

/** Gives, for a text in some language, the keys of those of the names that it defines. */
export const definitionFinder = (names: ReadonlyArray<Name>): ((text: string, language: Language) => Set<string>) => {
  const bySpelling = grouped(
    names.flatMap((name) => spellingsOf(name).map((spelling) => ({ ...name, spelling }))),
    ({ spelling }) => spelling,
  )
  const search = nameSearch(bySpelling.keys())
  return (text, { defines }) => {
    const found = new Set<string>()
    for (const [spelling, index] of search(text)) {
      for (const name of bySpelling.get(spelling) ?? []) {
        if (found.has(nameKey(name)) || !(defines[name.kind] ?? (name.kind === "setting" && defines.symbol))) continue
        // Only these marks stand before a command's name where it is defined, and most uses of a common word have none.
        if (name.kind === "subcommand" && !/["'`:]$|def $|\n {4}$/.test(text.slice(Math.max(0, index - 5), index)))
          continue
        const [line, above] = linesAt(text, index)
        const names = (regex: RegExp): boolean => regex.exec(line)?.[1] === spelling
        const isDefined =
          defines[name.kind]?.some((regex) => names(regex) || isAmongOthers(regex, line, spelling)) ||
          DERIVED.some((derived) => derived.kind === name.kind && derived.above.test(above) && names(derived.line)) ||
          (name.kind === "subcommand" && isVariant(text, index, line, spelling))
        if (isDefined) found.add(nameKey(name))
      }
    }
    return found
  }
}

const EVERY = memoize((regex: RegExp) => new RegExp(regex, `${regex.flags}g`))

/** One line may define several, as a chain of calls does. */
const isAmongOthers = (regex: RegExp, line: string, spelling: string): boolean =>
  [...line.matchAll(EVERY(regex))].some((match) => match[1] === spelling)
