import type { CommandTable } from "../command.js"

export const CALIBRATE_COMMANDS: CommandTable = {}
