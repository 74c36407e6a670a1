/** `1 file`, `1,204 files`. */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? one : many}`

/** The first few, and how many remain. */
export const listed = (items: ReadonlyArray<string>, cap = 3): string =>
  items.slice(0, cap).join(", ") + (items.length > cap ? ` and ${items.length - cap} more` : "")

export const dateOf = (timeMs: number): string => new Date(timeMs).toISOString().slice(0, 10)

/** Shows control characters as escapes, so that a name cannot add a line or steer a terminal. */
export const printable = (text: string): string =>
  text.replace(
    /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  )

/** One argument of a command line that we suggest. */
export const shellQuoted = (text: string): string =>
  /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`

/** An estimate, which holds for English prose and code. */
export const tokensIn = (bytes: number): number => Math.ceil(bytes / 4)
