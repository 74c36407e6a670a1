import type { CommandTable } from "../command.js"

export const SETUP_COMMANDS: CommandTable = {}
