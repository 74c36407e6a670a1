/** The words in which a document gives its own state. Each row is a regular expression's alternatives. */
const STATUS_WORDS = {
  /** The work is yet to be done. */
  open: String.raw`draft|propos\w+|in[ _-]?(?:progress|review|development)|wip|work in progress|pending|planned|planning|to ?do|open|active|blocked|on hold|paused|deferred|backlog|(?:under |needs |awaiting )?review|ready[ -]for[ -](?!prod|release)\w+|not \w+|partial\w*|incomplete|ongoing|started|executing|awaiting`,
  /** The work was carried out. */
  done: "(?:fully |all )?(?:done|completed?|shipped|implemented|finished|closed|merged|resolved|released|delivered|fixed|passed|landed)",
  /** The work was called off. */
  dropped: "cancell?ed|rejected|archived",
  /** The document no longer holds. */
  replaced: "superseded|superceded|deprecated|obsolete|replaced by|withdrawn",
  /** The same in a status line. Anywhere else, these are mostly about something else. */
  outlived: "outdated|abandoned|retired",
  /** What it claimed was wrong. Not "invalidated", which is as often about a cache. */
  refuted: "retracted|refuted|was wrong|turned out to be false|recurred",
  /** The last states of the memory templates. */
  settled: "resolved|rejected|superseded|promoted|discarded|reversed|archived|fixed|closed|done|wont_?fix",
}

export type Meaning = keyof typeof STATUS_WORDS

/** A regular expression's source for the words with any of these meanings. */
export const statusWords = (...meanings: ReadonlyArray<Meaning>): string =>
  `(?:${meanings.map((meaning) => STATUS_WORDS[meaning]).join("|")})`

/** Matches a status that opens with such a word. */
export const statusThatIs = (...meanings: ReadonlyArray<Meaning>): RegExp =>
  new RegExp(String.raw`^[^\p{L}]*${statusWords(...meanings)}(?!\p{L})`, "iu")
