import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { applyEdits, modify } from "jsonc-parser"
import { type FileFailed, Files } from "../../services/files/files.js"
import type { GitFailed } from "../../services/git/errors.js"
import { Git } from "../../services/git/git.js"
import { Refused } from "./refused.js"
import type { RuleSpec } from "./rule.js"
import { dateOf } from "./wording.js"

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

/** Adds rules to a rulebook that `load` has accepted, confirmed by git's user, today. */
export const saveRules = (
  file: string,
  rules: ReadonlyArray<RuleSpec>,
): Effect.Effect<ReadonlyArray<RuleSpec>, Refused | FileFailed | GitFailed, Files | Git> =>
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
    yield* files.write(file, withRules((yield* files.read(file))?.toString() ?? NEW_RULEBOOK, confirmed))
    return confirmed
  })
