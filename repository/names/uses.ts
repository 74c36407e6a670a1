import { memoize } from "../../base/memoize.js"
import type { Facts, Snippet } from "../../services/markdown/facts.js"
import type { Name } from "./definitions.js"
import type { Kind } from "./languages.js"

/** The names that a document uses in its code spans and fences. */

export interface NameUse extends Name {
  readonly line: number
  /** An example calls it. Examples often make their names up. */
  readonly called?: true
  /** As it stands there. */
  readonly written: string
}

const ENVIRONMENT = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/
const COMPOUND = /^(?=\w{6})[A-Za-z_]\w*(?:[a-z][A-Z]|[A-Z]{2}[a-z]{2}|[a-z\d]_[a-z\d])\w*$/
const FILE = /\.(\w{1,4}|proto|config|local|example|properties)$/
const FLAG = /^--([a-z][a-z\d]*(?:-[a-z\d]+)*)(?:=|$)/

const use = (kind: Kind, name: string, line: number, written = name): NameUse => ({ kind, name, line, written })

const settingIn = (word: string, line: number): Array<NameUse> =>
  /^[a-z][\w-]*(\.[a-z][\w-]*)+$/.test(word) && !FILE.test(word) ? [use("setting", word, line)] : []

/** A span that holds one name, perhaps called, qualified or given a value. */
const inName = (text: string, line: number): Array<NameUse> => {
  const flag = FLAG.exec(text.replace(/^-\w, | .*/g, ""))?.[1]
  if (flag) return [use("flag", flag, line, `--${flag}`)]
  const whole = /^[$<]?\{?([\w.:-]*\w)(?:\}|\(.*\)(?: [\w*.[\]]+)?| ?\/?>|=.*|: .*)?$/.exec(text)?.[1] ?? ""
  if (ENVIRONMENT.test(whole)) return [use("environment variable", whole, line), use("symbol", whole, line)]
  const parts = FILE.test(whole) && !text.includes("(") ? [] : whole.split(/\.|::/)
  return [
    ...settingIn(whole, line),
    ...(/^[a-z]+([_-][a-z\d]+)+$/.test(whole) ? [use("setting", whole, line)] : []),
    ...parts.filter((part) => COMPOUND.test(part)).map((part) => use("symbol", part, line)),
  ]
}

/** What runs another command, and is no part of it. */
const RUNNER =
  /^(?:[$>%]|sudo|env|export|time|npx|bunx|uvx|uv|poetry|pipx|pnpm|yarn|bundle|exec|run|dlx|php|node|python3?|bash|sh|do|then|if|-y|\w+=.*)$/

/** After just's recipe come its arguments. With another folder or file, the targets are not known to be ours. */
const targetsIn = (program: string, words: ReadonlyArray<readonly [word: string, line: number]>): Array<NameUse> =>
  (words.some(([word]) => /^-[Cf]/.test(word)) ? [] : words.slice(0, program === "just" ? 1 : undefined))
    .filter(([word]) => /^[a-z][\w-]*$/.test(word))
    .map(([word, line]) => use("target", word, line))

const inCommand = (
  words: ReadonlyArray<readonly [word: string, line: number]>,
  isOurs: (program: string) => boolean,
): Array<NameUse> => {
  const at = words.findIndex(([word]) => !RUNNER.test(word))
  const [program, rest] = [words[at]?.[0] ?? "", at < 0 ? [] : words.slice(at + 1)]
  const assigned = (at < 0 ? words : words.slice(0, at)).flatMap(([word, line]) => {
    const name = word.split("=")[0] ?? ""
    return ENVIRONMENT.test(name) ? use("environment variable", name, line) : []
  })
  const tests = rest.flatMap(
    ([word, line]) =>
      word
        .match(/(?<=^["'^]*|=["'^]*|::)(?:(?:Test|Benchmark)[A-Z]|test_)\w+(?=[$"']*$)/)
        ?.map((name) => use("symbol", name, line)) ?? [],
  )
  const [first, line] = rest[0] ?? ["", 0]
  if (program === "make" || program === "just") return [...assigned, ...targetsIn(program, rest)]
  if (!isOurs(program)) return [...assigned, ...(program === "go" || program.includes("test") ? tests : [])]
  const end = rest.findIndex(([word]) => word === "--")
  const flags = (end < 0 ? rest : rest.slice(0, end)).flatMap(([word, each]) => {
    const name = FLAG.exec(word.replace(/^\[|\]$/g, ""))?.[1]
    return name ? use("flag", name, each, `--${name}`) : []
  })
  const settings = first === "config" ? rest.flatMap(([word, each]) => settingIn(word, each)) : []
  return [
    ...assigned,
    ...(/^[a-z][a-z\d:-]+$/.test(first) ? [use("subcommand", first, line)] : []),
    ...flags,
    ...settings,
  ]
}

/** The simple commands of some lines, each as its words. A line that ends in a backslash goes on. */
const commandsIn = (lines: ReadonlyArray<Snippet>): Array<Array<readonly [string, number]>> => {
  const commands: Array<Array<readonly [string, number]>> = [[]]
  for (const { text, line } of lines) {
    for (const [word] of text.replace(/(^|\s)#.*/, "").matchAll(/(?:"[^"]*"|'[^']*'|[^\s|;&()"'`\\])+|[|;&()`]/g)) {
      if (/^[|;&()`]$/.test(word)) commands.push([])
      else commands.at(-1)?.push([word, line])
    }
    if (!text.trimEnd().endsWith("\\")) commands.push([])
  }
  return commands
}

/** `isOurs` tells whether a command is one of this repository's programs or scripts. */
export const useFinder = (isOurs: (program: string) => boolean): ((facts: Facts) => Array<NameUse>) => {
  const inLines = (lines: ReadonlyArray<Snippet>): Array<NameUse> =>
    commandsIn(lines).flatMap((words) => (words.length > 0 ? inCommand(words, isOurs) : []))
  // The same span stands in many documents, above all in translations.
  const inSpan = memoize((text: string) => [
    ...inName(text.trim(), 0),
    ...(text.includes(" ") ? inLines([{ text, line: 0, fenced: false }]) : []),
  ])
  return ({ snippets }) => {
    const uses: Array<NameUse> = []
    const lines: Array<Snippet> = []
    for (const snippet of snippets) {
      const { text, line, fenced, called, tree } = snippet
      if (called) uses.push({ ...use("symbol", text, line), called })
      else if (!fenced) for (const each of inSpan(text)) uses.push({ ...each, line })
      else if (tree === undefined) lines.push(snippet)
    }
    return lines.length > 0 ? [...uses, ...inLines(lines)] : uses
  }
}
