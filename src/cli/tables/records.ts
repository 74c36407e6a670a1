import type { CommandTable } from "../command.js"

export const RECORDS_COMMANDS: CommandTable = {
  doctor: {
    summary: "Check the work records, and dochygiene's own set-up",
    load: () => import("../commands/doctor.js"),
  },
  watch: { summary: "Check the work records alone, once", load: () => import("../commands/watch.js") },
  "doctrine list": {
    summary: "List every check, and the commands that run it",
    load: () => import("../commands/doctrine-list.js"),
  },
  "doctrine show": { summary: "Say what one check claims", load: () => import("../commands/doctrine-show.js") },
  "records archive": {
    summary: "Move the oldest work records over the cap into archive/",
    load: () => import("../commands/records-archive.js"),
  },
}
