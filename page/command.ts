import { counted } from "../base/wording.js"
import type { EntryRow } from "../src/reporters/html/page-data.js"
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

/** The command that applies these entries, and what it would do. */
export const showCommand = (going: ReadonlyArray<EntryRow>): void => {
  const confirmations = going.flatMap(({ confirmation }) => confirmation ?? [])
  const lines = going.reduce((sum, entry) => sum + entry.lines, 0)
  command.value = ["dochygiene clean", ...confirmations].join(" ")
  copy.textContent = "Copy"
  byId("effect").textContent =
    going.length === 0
      ? "Tick entries to build the command that applies them."
      : `Applies ${confirmations.length} ticked and ${going.length - confirmations.length} auto, removing ${counted(lines, "line")}, in one commit that dochygiene undo reverses.`
}
