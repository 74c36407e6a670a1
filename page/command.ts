import { amountOf } from "../base/amounts.js"
import { counted } from "../base/wording.js"
import type { Offer } from "../src/reporters/html/page-data.js"
import { byId } from "./dom.js"

const [command, copy] = [byId<HTMLTextAreaElement>("command"), byId("copy")]

copy.addEventListener("click", async () => {
  command.select()
  try {
    await navigator.clipboard.writeText(command.value)
    copy.textContent = "Copied"
  } catch {
    // A page that is served over plain HTTP has no clipboard.
    copy.textContent = "Selected: copy it"
  }
})

/** The command that applies these, and what it would do. `unlisted` of them are ticked, and hidden by the filter. */
export const showCommand = (going: ReadonlyArray<Offer>, edited: ReadonlyArray<Offer>, unlisted: number): void => {
  const confirmations = [...going, ...edited].flatMap(({ confirmation }) => confirmation ?? [])
  const deeds = [
    going.length > 0 && `deletes ${amountOf(going)}`,
    edited.length > 0 && `edits ${counted(edited.length, "document")}`,
  ].filter(Boolean)
  command.value = ["dochygiene clean", ...confirmations].join(" ")
  copy.textContent = "Copy"
  byId("effect").textContent = [
    confirmations.length === 0 && "Tick what should go.",
    deeds.length > 0 && `This command ${deeds.join(" and ")}; dochygiene undo reverses it.`,
    unlisted > 0 && `${counted(unlisted, "tick is", "ticks are")} outside the lists shown.`,
  ]
    .filter(Boolean)
    .join(" ")
}
