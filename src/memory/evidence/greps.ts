import * as Option from "effect/Option"

/** A hook's search for a field at the start of a line. */
export interface Grep {
  readonly written: string
  /** In lower case. */
  readonly label: string
  /** The pattern up to its colon: the way in which it expects the field to be written. */
  readonly shape: RegExp
  readonly whole: RegExp
}

const CLASSES: Readonly<Record<string, string>> = {
  space: "\\s",
  blank: " \\t",
  digit: "\\d",
  upper: "A-Z",
  lower: "a-z",
  alpha: "A-Za-z",
  alnum: "A-Za-z\\d",
}

const MAX_REPEATS = 3

const compile = Option.liftThrowable((source: string, flags: string) => new RegExp(source, flags))

/** In grep's basic syntax these marks are operators when escaped, and text when not. */
const fromBasic = (pattern: string): string =>
  pattern.replace(/\\.|[(){}|+?]/g, (token) => {
    if (token.length === 1) return `\\${token}`
    return /[(){}|+?]/.test(token) ? token.slice(1) : token
  })

/** Such a pattern could backtrack for minutes. */
const isRisky = (source: string): boolean => {
  const operators = source.replace(/\\.|\[[^\]]*\]/g, "x")
  return /\)[*+{]/.test(operators) || (operators.match(/[*+{]/g) ?? []).length > MAX_REPEATS || source.length > 120
}

/** The searches on a line of a script. One that names a field but cannot be run here is `undefined`. */
export const grepsIn = (line: string): Array<Grep | undefined> => {
  if (/^\s*#/.test(line)) return []
  const extended = /\b(egrep|rg|awk)\b|\bgrep\b[^|]*\s(-\w*[EP]|--extended-regexp)/.test(line)
  const flags = /\b(e?grep|rg)\b[^|]*\s(-[a-zA-Z]*i[a-zA-Z]*|--ignore-case)\s/.test(line) ? "i" : ""
  return [...line.matchAll(/(["'/])(\^.*?)\1/g)].flatMap(([, , written = ""]) => {
    const portable = written.replace(/\[:(\w+):\]/g, (whole, name: string) => CLASSES[name] ?? whole)
    const source = extended ? portable : fromBasic(portable)
    const prefix = source.slice(0, source.indexOf(":") + 1)
    const label = /([a-z][a-z /_-]*)[^a-z]*$/i.exec(prefix.replace(/\\./g, ""))?.[1]?.trim().toLowerCase()
    if (!label) return []
    const [shape, whole] = [prefix, source].map((each) => Option.getOrUndefined(compile(each, flags)))
    return [shape && whole && !isRisky(source) ? { written, label, shape, whole } : undefined]
  })
}
