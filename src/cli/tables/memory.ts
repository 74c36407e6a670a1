import type { CommandTable } from "../command.js"

export const MEMORY_COMMANDS: CommandTable = {}
