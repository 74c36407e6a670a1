/** The oldest runtime that a manifest allows, and the one that a line of a document asks for. */

export interface Runtime {
  /** As documents call it. */
  readonly name: RegExp
  readonly manifest: RegExp
  /** Its first group is the manifest's range of versions. */
  readonly range: RegExp
}

export const RUNTIMES: ReadonlyArray<Runtime> = [
  { name: /\bNode(?:\.?js)?/i, manifest: /^package\.json$/, range: /"engines":\s*\{[^}]*"node":\s*"([^"]+)"/ },
  {
    name: /\bPython/i,
    manifest: /^(pyproject\.toml|setup\.(py|cfg))$/,
    range: /(?:^requires-python|python_requires|^python) *= *["']?([^"'\n]+)/m,
  },
  { name: /\bGo(?:lang)?/, manifest: /^go\.mod$/, range: /^go (\d\S*)/m },
  { name: /\bRust/, manifest: /^Cargo\.toml$/, range: /^rust-version *= *"([^"]+)"/m },
  { name: /\bRuby/, manifest: /\.gemspec$/, range: /required_ruby_version *=.*?["']([^"']+)/ },
  { name: /\bPHP/, manifest: /^composer\.json$/, range: /"require":\s*\{[^}]*"php":\s*"([^"]+)"/ },
]

const partsOf = (version: string): Array<number> => version.split(".").map(Number)

/** Only as exactly as the first is given: "20" is not below 20.12. */
export const isOlder = (asked: string, floor: string): boolean =>
  (partsOf(asked)
    .map((part, at) => part - (partsOf(floor)[at] ?? 0))
    .find(Boolean) ?? 0) < 0

/** The least version that any alternative of a range allows. */
export const floorOf = (range: string): string | undefined => {
  const floors = range
    .split(/\|+/)
    .map((part) => /(?<![<!=\d.]|[<!]= ?|< )(?:[>~^]?=* ?v?)(\d+(?:\.\d+)*)/.exec(part)?.[1])
  return floors.every((floor) => floor !== undefined) ? floors.reduce((a, b) => (isOlder(b, a) ? b : a)) : undefined
}

const VERSION = String.raw`(?:\]\([^)]*\)|[*_\x60:(| ])*(?:version |v)?(>=? ?|≥ ?)?v?(\d+(?:\.\d+){0,2})(?:\.x)?(?![\d\w])[*_\x60]*(\+| ?(?:or|and) (?:later|higher|newer|above|greater|up)| ?以上)?`

export const ANY_RUNTIME = new RegExp(
  `(?:${RUNTIMES.map(({ name }) => name.source).join("|")})${VERSION.replace("|≥ ?", "|[^\\0-\\x7f]+ ?")}`,
  "i",
)

/** `open`: it says "or later". */
export const askedIn = (
  line: string,
  { name }: Runtime,
): { readonly written: string; readonly version: string; readonly open: boolean } | undefined => {
  const [written, least, version, later] = new RegExp(name.source + VERSION, name.flags).exec(line) ?? []
  return written && version ? { written, version, open: (least ?? later) !== undefined } : undefined
}
