import type { CommandTable } from "../command.js"

export const RECORDS_COMMANDS: CommandTable = {}
