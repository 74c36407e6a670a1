import type { CommandTable, Listed } from "../command.js"
import type { Shell } from "../completion.js"

export const LOADED_BY: Readonly<Record<Shell, string>> = {
  bash: "source <(dochygiene completions bash)",
  zsh: "source <(dochygiene completions zsh)",
  fish: "dochygiene completions fish | source",
}

const completions = (shell: Shell): Listed => ({
  summary: `Print completions for ${shell}`,
  hint: `in its start-up file: ${LOADED_BY[shell]}`,
  load: async () => (await import("../commands/completions.js")).completionsFor(shell),
})

export const SETUP_COMMANDS: CommandTable = {
  init: {
    summary: "Set up rules, a baseline, a workflow, a git hook or an agent",
    load: () => import("../commands/init.js"),
  },
  "completions bash": completions("bash"),
  "completions zsh": completions("zsh"),
  "completions fish": completions("fish"),
}
