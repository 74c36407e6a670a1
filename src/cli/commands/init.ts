import * as Effect from "effect/Effect"
import { Refused } from "../../../base/refused.js"
import { Prompt } from "../../../services/prompt/prompt.js"
import { initText } from "../../reporters/init.js"
import { asJson, columns } from "../../reporters/layout.js"
import { applyInit, planInit } from "../../setup/init.js"
import { PART_NAMES, PARTS, type PartName } from "../../setup/parts.js"
import { didYouMean } from "../arguments.js"
import { command, TEXT_OR_JSON } from "../command.js"

const cancelled = (): Refused => new Refused({ why: "Cancelled. Nothing was written." })

const partsNamed = (names: ReadonlyArray<string>): Effect.Effect<Array<PartName>, Refused> => {
  const unknown = names.find((name) => !Object.hasOwn(PARTS, name))
  return unknown === undefined
    ? Effect.succeed(PART_NAMES.filter((part) => names.includes(part)))
    : new Refused({
        why: `There is no part named ${unknown}.${didYouMean(unknown, PART_NAMES)} The parts: ${PART_NAMES.join(", ")}.`,
      })
}

const picked = Effect.gen(function* () {
  const choices = PART_NAMES.map((part) => ({ value: part, label: `${part}: ${PARTS[part].summary}` }))
  const names = yield* (yield* Prompt).checklist("What shall be set up?", [["Everything", choices]], ["rules"])
  return names?.length ? names : yield* cancelled()
})

const confirmed = (preview: string): Effect.Effect<void, Refused, Prompt> =>
  Effect.gen(function* () {
    yield* Effect.logInfo(preview)
    const answer = yield* (yield* Prompt).choose("Write these files?", [
      { value: "yes", label: "Yes" },
      { value: "no", label: "No" },
    ])
    if (answer !== "yes") return yield* cancelled()
  })

export default command({
  operands: ["[PART…]"],
  description: [
    "Sets up the parts that you name, or pick in a terminal. It only makes new files, so it is safe to repeat.",
    "",
    "Parts:",
    ...columns(
      { colour: false, verbose: true },
      PART_NAMES.map((part) => [part, PARTS[part].summary]),
    ),
  ].join("\n"),
  examples: ["init", "init baseline hook", "init workflow --from github:OWNER/dochygiene --dry-run"],
  flags: {
    from: { value: "SPEC", help: "Where a workflow gets dochygiene: a git URL or a tarball" },
    "dry-run": { help: "Show the files, and write none" },
  },
  formats: TEXT_OR_JSON,
  run: ({ operands, flags, format, view }) =>
    Effect.gen(function* () {
      const named = operands.length > 0
      const asks = !named && (yield* Prompt).interactive
      const parts = yield* partsNamed(named ? operands : asks ? yield* picked : PART_NAMES)
      const steps = yield* planInit(parts, { from: flags.from })
      const written = !flags["dry-run"] && (named || asks)
      if (written && asks && steps.some(({ action }) => action === "create"))
        yield* confirmed(initText(steps, false, { ...view, colour: false }))
      yield* written
        ? applyInit(steps)
        : Effect.logInfo(`Nothing was written.${named ? "" : " Name the parts, as in: dochygiene init baseline hook"}`)
      return { text: format === "json" ? asJson({ written, steps }) : initText(steps, written, view) }
    }),
})
