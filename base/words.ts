import { memoize } from "./memoize.js"
import type { Meaning } from "./vocabulary.js"
import { VOCABULARY } from "./vocabulary.js"

/** Regular expressions for the words of the vocabulary. */

/** These put no space between words, or add endings to them. */
const UNSPACED = ["zh", "ja", "ko"]
const LETTER = "[a-zA-ZÀ-ÖØ-öø-ɏА-яЁё]"

const alternatives = (meanings: ReadonlyArray<Meaning>, wanted: (language: string) => boolean): string =>
  meanings
    .flatMap((meaning) => Object.entries(VOCABULARY[meaning]))
    .flatMap(([language, words]) => (wanted(language) ? words : []))
    .join("|") || "(?!)"

/** A regular expression's source for the English words with any of these meanings. */
export const englishFor = (...meanings: ReadonlyArray<Meaning>): string =>
  `(?:${alternatives(meanings, (language) => language === "en")})`

/** The same for whole words of every language. */
export const wordsFor = (...meanings: ReadonlyArray<Meaning>): string => {
  const spaced = alternatives(meanings, (language) => !UNSPACED.includes(language))
  return `(?:(?<!${LETTER})(?:${spaced})(?!${LETTER})|${alternatives(meanings, (language) => UNSPACED.includes(language))})`
}

/** Finds such a word anywhere. */
export const anyWord = memoize((meaning: Meaning): RegExp => new RegExp(wordsFor(meaning), "i"))

/** Matches a label that is such a word and no more. */
export const onlyWord = memoize((meaning: Meaning): RegExp => new RegExp(`^${wordsFor(meaning)}$`, "i"))

/** Matches a status that opens with such a word. */
export const statusThatIs = (...meanings: ReadonlyArray<Meaning>): RegExp =>
  new RegExp(String.raw`^\P{L}*${wordsFor(...meanings)}`, "iu")
