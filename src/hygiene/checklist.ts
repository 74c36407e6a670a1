import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { counted, listed, printable } from "../../base/wording.js"
import { type Choice, Prompt } from "../../services/prompt/prompt.js"
import type { Review } from "../../steps/apply/plan/drafts.js"
import { isDeletion } from "../../steps/classify/proposal.js"
import type { Entry } from "../../steps/finalize/report.js"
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

/** More entries than this take too long to scroll through, so their rules are offered first. */
const ONE_LIST = 40

const TICK = "Tick what to apply. Space on a rule ticks all of its entries."

const tick = (
  entries: ReadonlyArray<Entry>,
  ticked: ReadonlyArray<string>,
): Effect.Effect<ReadonlyArray<string> | undefined, never, Prompt> =>
  Effect.gen(function* () {
    const prompt = yield* Prompt
    const groups = grouped(entries)
    if (entries.length <= ONE_LIST || groups.length === 1) return yield* prompt.checklist(TICK, groups, ticked)
    const isTicked = new Set(ticked)
    const tickedIn = (choices: ReadonlyArray<Choice>): Array<string> =>
      choices.map(({ value }) => value).filter((path) => isTicked.has(path))
    const picked = yield* prompt.choose("Open a rule to tick its entries.", [
      { value: "done", label: `Go on with the ${ticked.length} ticked` },
      ...groups.map(([title, choices], at) => ({
        value: String(at),
        label: `${title}: ${tickedIn(choices).length} ticked`,
      })),
    ])
    const group = groups[Number(picked)]
    if (!group) return picked === "done" ? ticked : undefined
    const before = new Set(tickedIn(group[1]))
    const after = yield* prompt.checklist(TICK, [group], [...before])
    return after && (yield* tick(entries, [...ticked.filter((path) => !before.has(path)), ...after]))
  })

/** Lets a person tick entries, and keep others for good. `undefined` when they cancel. */
export const decide = (
  entries: ReadonlyArray<Entry>,
  preticked: ReadonlyArray<string>,
): Effect.Effect<Decision | undefined, never, Prompt> =>
  Effect.gen(function* () {
    const prompt = yield* Prompt
    const answer = yield* tick(entries, preticked)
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
