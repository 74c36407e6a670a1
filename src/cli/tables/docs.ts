import type { CommandTable } from "../command.js"

export const DOCS_COMMANDS: CommandTable = {}
