import type { CommandTable } from "../command.js"

export const AGENTS_COMMANDS: CommandTable = {}
