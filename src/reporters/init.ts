import { printable } from "../../base/wording.js"
import type { Step } from "../setup/init.js"
import { capped, painted, type View } from "./layout.js"

const LINES_SHOWN = 10

const headline = ({ action }: Step, written: boolean): string =>
  ({ create: written ? "Wrote" : "Would write", present: "Already set up:", manual: "Left as it is:" })[action]

/** Before they are written, the files are shown. */
export const initText = (steps: ReadonlyArray<Step>, written: boolean, view: View): string =>
  steps
    .flatMap((step) => [
      `${headline(step, written)} ${painted(view, "cyan", printable(step.path))} (${step.part})`,
      ...capped(
        view,
        written ? [] : (step.content?.trimEnd().split("\n") ?? []),
        LINES_SHOWN,
        (lines) => lines.map((line) => painted(view, "dim", `    ${printable(line)}`.trimEnd())),
        4,
      ),
      ...(step.note ? [`  ${printable(step.note)}`] : []),
    ])
    .concat(
      written && steps.some(({ action, part }) => action === "create" && part !== "hook")
        ? "Next: commit the new files, to share them"
        : [],
    )
    .join("\n")
