import * as Effect from "effect/Effect"
import { Prompt } from "../../../../services/prompt/prompt.js"
import { approvePlan } from "../../../docs/interview.js"
import { discover } from "../../../docs/reorg/discover.js"
import { namedPath } from "../../../hygiene/named-path.js"
import { discoveryText, tableToApprove } from "../../../reporters/docs.js"
import { asJson } from "../../../reporters/layout.js"
import { command, TEXT_OR_JSON } from "../../command.js"
import { MODEL_FLAGS, withModel } from "../../model.js"
import { APPROVE_PLAN, KEEP_FOLDERS, LAYOUT_FLAGS, OVERSIZED, optionsOf } from "./flags.js"

export default command({
  operands: ["[FOLDER]"],
  description:
    "Shows a plan that sorts the documents into three flat folders: product/, logs/ and archive/. Moves nothing.\nNames and status lines suggest the folder, or a model does. Your earlier choices are kept.",
  examples: ["docs discover", "docs discover --keep-folders", "docs discover notes --model claude:haiku"],
  flags: { ...KEEP_FOLDERS, ...APPROVE_PLAN, ...OVERSIZED, ...LAYOUT_FLAGS, ...MODEL_FLAGS },
  formats: TEXT_OR_JSON,
  run: ({ operands: [folder], flags, format, view }) =>
    Effect.gen(function* () {
      const options = { ...(yield* optionsOf(flags)), root: folder === undefined ? folder : yield* namedPath(folder) }
      const found = yield* withModel(flags)(discover(options))
      if (format === "json") return { text: asJson(found) }
      if (found.waiting === 0 || !(yield* Prompt).interactive) return { text: discoveryText(view, found) }
      const agreed = yield* approvePlan(options, tableToApprove(view))
      return {
        text: agreed
          ? "Approved. Next: dochygiene docs apply-reorg"
          : "Nothing has moved. To go on later: dochygiene docs apply-reorg",
      }
    }),
})
