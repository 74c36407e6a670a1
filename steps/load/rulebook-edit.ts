import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { applyEdits, modify } from "jsonc-parser"
import { Refused } from "../../base/refused.js"
import { dateOf } from "../../base/wording.js"
import { type FileFailed, Files } from "../../services/files/files.js"
import type { GitFailed } from "../../services/git/errors.js"
import { Git } from "../../services/git/git.js"
import type { RuleSpec } from "./rule.js"

const NEW_RULEBOOK = '{\n  "schema_version": 1,\n  "rules": []\n}\n'

/** The text of a valid rulebook with rules added at its end, and every other byte as it was. */
export const withRules = (text: string, rules: ReadonlyArray<RuleSpec>): string => {
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? "  "
  const eol = text.includes("\r\n") ? "\r\n" : "\n"
  const mark = text.startsWith("\uFEFF") ? "\uFEFF" : ""
  const append = (body: string, rule: RuleSpec): string => {
    // With formatting options, the library would also reformat the rule before the new one.
    const edits = modify(body, ["rules", -1], null, {})
    const lines = JSON.stringify(rule, null, indent)
      .split("\n")
      .map((line) => eol + indent.repeat(2) + line)
    const content = (first: boolean): string => (first ? lines.join("") + eol + indent : `,${lines.join("")}`)
    return applyEdits(
      body,
      edits.map((edit) => ({ ...edit, content: content(!edit.content.startsWith(",")) })),
    )
  }
  return mark + rules.reduce(append, text.slice(mark.length))
}

/** The same with more globs in its `spare` list. */
export const withSpare = (text: string, globs: ReadonlyArray<string>): string => {
  const mark = text.startsWith("\uFEFF") ? "\uFEFF" : ""
  const body = text.slice(mark.length)
  const { spare } = JSON.parse(body) as { readonly spare?: ReadonlyArray<string> }
  const added = [...new Set(globs)].filter((glob) => !spare?.includes(glob))
  if (added.length === 0) return text
  if (spare) return mark + added.reduce((done, glob) => applyEdits(done, modify(done, ["spare", -1], glob, {})), body)
  const lead = (text.includes("\r\n") ? "\r\n" : "\n") + (/^[ \t]+/m.exec(text)?.[0] ?? "  ")
  const content = `,${lead}"spare": [${added.map((glob) => JSON.stringify(glob)).join(", ")}]`
  const edits = modify(body, ["spare"], null, {}).map((edit) => ({ ...edit, content }))
  return mark + applyEdits(body, edits)
}

type Editing<A> = Effect.Effect<A, Refused | FileFailed | GitFailed, Files | Git>

/** The text of a rulebook that `load` has accepted, with more rules, confirmed by git's user, today. */
export const amendedRulebook = (
  file: string,
  rules: ReadonlyArray<RuleSpec>,
  spare: ReadonlyArray<string> = [],
): Editing<{ readonly text: string; readonly confirmed: ReadonlyArray<RuleSpec> }> =>
  Effect.gen(function* () {
    const [files, git] = [yield* Files, yield* Git]
    const user = (yield* git.config("user.name")) ?? (yield* git.config("user.email"))
    if (user === undefined)
      return yield* new Refused({ why: "A rule records who confirmed it. Set `git config user.name` first." })
    if (files.stat(file)?.kind === "symlink") {
      return yield* new Refused({ why: `${file} is a symlink. Add the rule to the file that it points at.` })
    }
    const today = dateOf(yield* Clock.currentTimeMillis)
    const confirmed = rules.map((rule) => ({ ...rule, confirmed_by: user, confirmed_on: today }))
    const text = withRules((yield* files.read(file))?.toString() ?? NEW_RULEBOOK, confirmed)
    return { text: withSpare(text, spare), confirmed }
  })

export const saveRules = (
  file: string,
  rules: ReadonlyArray<RuleSpec>,
  spare: ReadonlyArray<string> = [],
): Editing<ReadonlyArray<RuleSpec>> =>
  Effect.gen(function* () {
    const { text, confirmed } = yield* amendedRulebook(file, rules, spare)
    yield* (yield* Files).write(file, text)
    return confirmed
  })
