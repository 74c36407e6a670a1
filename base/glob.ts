import picomatch from "picomatch"

/** A pattern with more stars than this can take minutes to fail on one name. */
export const MAX_WILDCARDS = 8

export interface Glob {
  /** It ends in `/` or `/**`, and is about the directories that the rest matches. */
  readonly directory: boolean
  /** It has no wildcard, other than an escaped mark such as `[*]`. */
  readonly exact: boolean
  /** The folder that holds everything it can match. */
  readonly folder: string
  /** Takes a directory without a trailing slash. */
  readonly matches: (path: string) => boolean
  /** The one path that it matches, if it has no wildcard and no class. */
  readonly literal?: string
  /** Text that every match holds. */
  readonly needle: string
  /** A quick test: false when it can match nothing whose parent is this folder. */
  readonly mayMatchIn: (folder: string) => boolean
}

/** With `translated`, these reproduce Python's `glob.translate(recursive=True, include_hidden=True)`. */
const OPTIONS = {
  dot: true,
  nobrace: true,
  noextglob: true,
  nonegate: true,
  posix: true,
  strictSlashes: true,
  literalBrackets: false,
  keepQuotes: true,
  fastpaths: false,
  windows: false,
  flags: "s",
}

/** As in Python, a `]` that comes first in a class is one of its members. */
const WILDCARD = /\*+|\?|\[(?:![^/]|[^!/])[^\]/]*\]/g

const codePoint = (char: string): string => `\\x${char.charCodeAt(0).toString(16).padStart(2, "0")}`

/** Spells out every mark that picomatch or a regular expression would give a meaning to and Python does not. */
const translated = (pattern: string): string =>
  pattern.replace(new RegExp(`(${WILDCARD.source})|[\\\\^$+|(){}[\\]!@"]`, "g"), (token, wildcard?: string) => {
    if (wildcard === undefined) return codePoint(token)
    if (!token.startsWith("[")) return token
    const negated = token.startsWith("[!")
    return `[${negated ? "!" : ""}${token.slice(negated ? 2 : 1, -1).replace(/[\\^[\]*?!:]/g, codePoint)}]`
  })

/** Paths are relative to the root, so a leading `./` or `/` can only mean the root. */
const normalized = (glob: string): string => glob.normalize().replace(/^(\.?\/)+/, "")

export const wildcardsIn = (glob: string): number =>
  [...glob.matchAll(WILDCARD)].filter(([token]) => token.startsWith("*")).length

export const tooManyWildcards = (glob: string): string | undefined =>
  wildcardsIn(glob) > MAX_WILDCARDS || glob.length > 4096
    ? `the glob ${glob.slice(0, 80)} is past the limit of ${MAX_WILDCARDS} stars and 4,096 characters; use several simpler ones`
    : undefined

/** A glob that matches this text and nothing else. */
export const escapeGlob = (text: string): string => text.replace(/[*?[]/g, "[$&]")

/** The longest text that every match holds. A double star can match nothing, and take the slash after it along. */
const needleOf = (literals: ReadonlyArray<string>): string =>
  literals.map((text) => text.replace(/^\//, "")).reduce((a, b) => (b.length > a.length ? b : a))

const compile = (pattern: string): Omit<Glob, "directory" | "exact"> => {
  const literals = pattern.split(WILDCARD)
  const [head = ""] = literals
  const folder = head.slice(0, Math.max(0, head.lastIndexOf("/")))
  const folderNeedle = needleOf(pattern.slice(0, pattern.lastIndexOf("/") + 1).split(WILDCARD))
  const mayMatchIn = (parent: string): boolean => `${parent}/`.includes(folderNeedle)
  if (literals.length === 1)
    return { folder, literal: pattern, needle: pattern, mayMatchIn, matches: (path) => path === pattern }
  // Most paths fail on plain text, so most expressions are never even built.
  const needle = needleOf(literals)
  let expression: RegExp | undefined
  return {
    folder,
    needle,
    mayMatchIn,
    matches: (path) =>
      path.includes(needle) && (expression ??= picomatch.makeRe(translated(pattern), OPTIONS)).test(path),
  }
}

/** A rule's glob. It expects paths in NFC. */
export const ruleGlob = (glob: string): Glob => {
  const whole = normalized(glob)
  const pattern = whole.replace(/\/(\*\*)?$/, "")
  return {
    ...compile(pattern),
    directory: pattern !== whole,
    exact: whole.replace(/\[[*?[]\]/g, "").search(WILDCARD) < 0,
  }
}

/** A glob that picks items, as `--scope` and `--confirm` do: what it matches, and all that is beneath a matched folder. */
export const selector = (glob: string): ((path: string) => boolean) => {
  if (/^\.?\/?$/.test(glob)) return () => true
  const { matches } = ruleGlob(glob)
  const selects = (path: string): boolean =>
    matches(path) || (path.includes("/") && selects(path.slice(0, path.lastIndexOf("/"))))
  return (path) => selects(path.normalize())
}
