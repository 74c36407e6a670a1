import type { CommandTable } from "../command.js"

export const MEMORY_COMMANDS: CommandTable = {
  memory: { summary: "Audit the entries of agents' memory files", load: () => import("../commands/memory.js") },
}
