import type { CommandTable, Listed } from "../command.js"
import type { Shell } from "../completion.js"

const completions = (shell: Shell): Listed => ({
  summary: `Print completions for ${shell}`,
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
