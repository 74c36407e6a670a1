import * as Effect from "effect/Effect"
import { memoize } from "../../../base/memoize.js"
import { counted } from "../../../base/wording.js"
import type { Check } from "../../../steps/scan/check.js"
import { cut, oneLine } from "../outline.js"
import { type LintExtra, type LintInput, type Passage, PROPOSAL } from "./passages.js"

const SHORTEST = 80
const SHOWN = 40
/** A sentence in more sections than this is boilerplate, and would make a pair of every two of them. */
const MOST_HOLDERS = 20

const sentencesOf = (body: string): Set<string> =>
  new Set(
    body
      .replace(/\]\([^)\n]{0,500}\)|[*_`>#|[\]]/g, "")
      .toLowerCase()
      .split(/(?<=[.!?])\s|(?<=[。！？])|\n\s*\n/)
      .map(oneLine)
      .filter(({ length }) => length >= SHORTEST),
  )

export const redundant: Check<LintInput, LintExtra> = {
  ...PROPOSAL,
  id: "redundant",
  category: "bloat",
  claim: `No two sections in the docs folder share a sentence of ${SHORTEST} characters or more.`,
  run: ({ passages }) =>
    Effect.sync(() => {
      const holdersOf = memoize((_sentence: string): Array<Passage> => [])
      const sentences = passages.map((passage) => ({ passage, own: sentencesOf(passage.body) }))
      for (const { passage, own } of sentences) for (const sentence of own) holdersOf(sentence).push(passage)
      const pairs = sentences.flatMap(({ passage: a, own }) => {
        const shared = new Map<Passage, Array<string>>()
        for (const sentence of own) {
          const holders = holdersOf(sentence)
          for (const b of holders.length > MOST_HOLDERS ? [] : holders.slice(holders.indexOf(a) + 1))
            shared.set(b, [...(shared.get(b) ?? []), sentence])
        }
        return [...shared].map(([b, common]) => ({ a, b, common, sharedChars: common.join("").length }))
      })
      const findings = pairs
        .sort((x, y) => y.sharedChars - x.sharedChars)
        .slice(0, SHOWN)
        .map(({ a, b, common, sharedChars }) => ({
          path: a.path,
          line: a.line,
          message: `shares ${counted(common.length, "sentence")} with ${b.path}:${b.line}`,
          row: {
            sharedSentences: common.length,
            sharedChars,
            sample: cut(common[0] ?? "", 160),
            a: { f: a.path, l: a.line, h: a.heading },
            b: { f: b.path, l: b.line, h: b.heading },
          },
        }))
      return { findings, detail: `${counted(pairs.length, "pair")}, of which at most ${SHOWN} are reported` }
    }),
}
