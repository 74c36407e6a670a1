import type { CommandTable } from "../command.js"

export const AGENTS_COMMANDS: CommandTable = {
  mcp: { summary: "Serve coding agents over the Model Context Protocol", load: () => import("../commands/mcp.js") },
}
