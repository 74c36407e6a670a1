import * as Effect from "effect/Effect"
import { Prompt } from "../../../../services/prompt/prompt.js"
import { approvePlan } from "../../../docs/interview.js"
import type { ReorgOptions } from "../../../docs/reorg/apply.js"
import { type Reorg, reorg } from "../../../docs/reorg/reorg.js"
import type { Work } from "../../../docs/workspace.js"
import { approvalTable, discoveryText, dueText, lintText, reorganisedText } from "../../../reporters/docs.js"
import { asJson, type View } from "../../../reporters/layout.js"
import { command, type Output, TEXT_OR_JSON } from "../../command.js"
import { MODEL_FLAGS, withModel } from "../../model.js"
import { APPROVE_PLAN, MOVE_FLAGS, OVERSIZED, optionsOf } from "./flags.js"

export const REORG_FLAGS = { ...APPROVE_PLAN, ...MOVE_FLAGS, ...OVERSIZED, ...MODEL_FLAGS } as const

export const reorgWithPerson = (options: ReorgOptions, view: View): Work<Reorg, Prompt> =>
  reorg(
    options,
    Effect.flatMap(Prompt, ({ interactive }) =>
      interactive ? approvePlan(options, (table) => approvalTable(view, table)) : Effect.succeed(false),
    ),
  )

export const reorgOutput = (result: Reorg, format: "text" | "json", view: View): Output => {
  const parts =
    "stopped" in result
      ? [discoveryText(view, result.stopped)]
      : [result.lint && lintText(view, result.lint), reorganisedText(view, result)]
  const drift = result.drift?.since && dueText(view, result.drift).replace(/ Next: .*$/, "")
  return {
    text: format === "json" ? asJson(result) : [drift, ...parts].filter(Boolean).join("\n\n"),
    exit: "stopped" in result ? 2 : 0,
  }
}

export default command({
  description:
    "docs due, discover, apply-reorg and lint in one. It stops, with exit code 2, at any document that nobody has sorted yet.",
  examples: ["docs reorg", "docs reorg --approve --commit"],
  flags: REORG_FLAGS,
  formats: TEXT_OR_JSON,
  run: ({ flags, format, view }) =>
    optionsOf(flags).pipe(
      Effect.flatMap((options) => withModel(flags)(reorgWithPerson(options, view))),
      Effect.map((result) => reorgOutput(result, format, view)),
    ),
})
