import type { CommandTable } from "../command.js"

export const HYGIENE_COMMANDS: CommandTable = {
  check: {
    summary: "Find what is stale, bloated or has served its purpose",
    load: () => import("../commands/check.js"),
  },
  clean: { summary: "Apply the last check's entries, as one commit", load: () => import("../commands/clean.js") },
  sweep: { summary: "check, then clean", load: () => import("../commands/sweep.js") },
  undo: { summary: "Reverse a run", load: () => import("../commands/undo.js") },
  runs: { summary: "List the runs that can be undone, or drop old backups", load: () => import("../commands/runs.js") },
  rm: { summary: "Delete files or folders, and repair the links to them", load: () => import("../commands/rm.js") },
  mv: { summary: "Move a file or folder, and repair links both ways", load: () => import("../commands/mv.js") },
  keep: { summary: "Add a rule that keeps what a glob matches", load: () => import("../commands/keep.js") },
  ignore: {
    summary: "Add a rule that leaves what a glob matches out of every report",
    load: () => import("../commands/ignore.js"),
  },
  explain: {
    summary: "Say which rule governs a path, and what happens to it next",
    load: () => import("../commands/explain.js"),
  },
  status: { summary: "Say in one line whether a check is due", load: () => import("../commands/status.js") },
}
