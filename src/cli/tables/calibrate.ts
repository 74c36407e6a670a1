import type { CommandTable } from "../command.js"

export const CALIBRATE_COMMANDS: CommandTable = {
  calibrate: {
    summary: "Propose rules for this repository, and save those that you confirm",
    load: () => import("../commands/calibrate.js"),
  },
}
