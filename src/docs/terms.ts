/** Scripts that do not set their words apart with spaces, and Korean, which joins particles to them. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`
const RUN = new RegExp(String.raw`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`, "gu")
const ASCII_WORD = /[a-z0-9]+/g
/** ASCII, and the punctuation, arrows and symbols that English prose is full of. */
const BEYOND_ASCII = /[^\0-\x7f§·×\u2010-\u2027\u2190-\u23ff\u2500-\u2775]/

/** Without letter case, width, or the accents of Latin letters. In other scripts a mark changes the word. */
export const folded = (text: string): string =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/(?<=[a-z])\p{M}+/gu, "")
    .normalize()

const pairsOf = (characters: ReadonlyArray<string>): Array<string> =>
  characters.slice(1).map((second, at) => characters[at] + second)

const termsBy =
  (split: (characters: Array<string>) => Array<string>) =>
  (text: string): Array<string> =>
    BEYOND_ASCII.test(text)
      ? [...folded(text).matchAll(RUN)].flatMap(([word, unspaced]) => (unspaced ? split(Array.from(unspaced)) : word))
      : (text.toLowerCase().match(ASCII_WORD) ?? [])

/** Words; in an unspaced script, each character and each pair, which needs no dictionary. */
export const termsOf = termsBy((characters) => [...characters, ...pairsOf(characters)])

/** A single character matches too much, so it is looked for only when it was typed alone. */
export const queryTermsOf = termsBy((characters) => (characters.length === 1 ? characters : pairsOf(characters)))
