import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { type Choice, Prompt } from "../../services/prompt/prompt.js"
import type { Review } from "../../steps/apply/plan/drafts.js"
import { isDeletion } from "../../steps/classify/proposal.js"
import type { Entry } from "../../steps/finalize/report.js"
import { counted, listed, printable } from "../../steps/load/wording.js"
import { groupedByRule, linesOf } from "../../steps/write/report-page.js"

export interface Decision {
  readonly ticked: ReadonlySet<string>
  /** Entries to keep for good. */
  readonly kept: ReadonlyArray<string>
}

const choiceOf = ({ path, reason, referenced_by, git_state }: Entry): Choice => {
  const marks = [
    git_state !== "clean" && git_state,
    referenced_by.length > 0 && counted(referenced_by.length, "referrer"),
  ].filter(Boolean)
  const referrers = referenced_by.length > 0 ? `; referred to by ${listed(referenced_by)}` : ""
  return {
    value: path,
    label: printable(marks.length > 0 ? `${path} [${marks.join(", ")}]` : path),
    hint: printable(reason + referrers),
  }
}

const grouped = (entries: ReadonlyArray<Entry>): Array<readonly [string, Array<Choice>]> =>
  groupedByRule(entries).map(([rule, some]) => [printable(`${rule} (${some.length})`), some.map(choiceOf)])

/** Lets a person tick entries, and keep others for good. `undefined` when they cancel. */
export const decide = (
  entries: ReadonlyArray<Entry>,
  preticked: ReadonlyArray<string>,
): Effect.Effect<Decision | undefined, never, Prompt> =>
  Effect.gen(function* () {
    const prompt = yield* Prompt
    const answer = yield* prompt.checklist(
      "Tick what to apply. Space on a rule ticks all of its entries.",
      grouped(entries),
      preticked,
    )
    if (answer === undefined) return undefined
    const ticked = new Set(answer)
    const left = entries.filter((entry) => !ticked.has(entry.path) && isDeletion(entry))
    const lines = linesOf(entries.filter(({ path }) => ticked.has(path)))
    const next = yield* prompt.choose(
      `Apply ${counted(ticked.size, "entry", "entries")}, removing ${counted(lines, "line")}?`,
      [
        { value: "apply", label: "Yes", hint: "dochygiene undo reverses it" },
        ...(left.length > 0
          ? [{ value: "keep", label: `Yes, and pick which of the other ${left.length} to keep for good` }]
          : []),
        { value: "back", label: "Back to the list" },
        { value: "cancel", label: "Cancel" },
      ],
    )
    if (next === "back") return yield* decide(entries, answer)
    const kept =
      next === "keep"
        ? yield* prompt.checklist("Tick what to keep for good. Each gets a keep rule.", grouped(left), [])
        : []
    return next === undefined || next === "cancel" || kept === undefined ? undefined : { ticked, kept }
  })

/** Shows what a model wrote and, where a person can be asked, asks. */
export const review: Review = (path, preview) =>
  Effect.gen(function* () {
    yield* Effect.logInfo(preview.trimEnd().replaceAll("\r\n", "\n").replaceAll("\t", "    "))
    const prompt = Option.getOrUndefined(yield* Effect.serviceOption(Prompt))
    if (!prompt?.interactive) return true
    const answer = yield* prompt.choose(`Use this for ${printable(path)}?`, [
      { value: "yes", label: "Yes" },
      { value: "no", label: "No, leave it as it is" },
    ])
    return answer === "yes"
  })
