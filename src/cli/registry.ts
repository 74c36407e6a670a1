import type { CommandTable } from "./command.js"
import { AGENTS_COMMANDS } from "./tables/agents.js"
import { CALIBRATE_COMMANDS } from "./tables/calibrate.js"
import { DOCS_COMMANDS } from "./tables/docs.js"
import { HYGIENE_COMMANDS } from "./tables/hygiene.js"
import { MEMORY_COMMANDS } from "./tables/memory.js"
import { RECORDS_COMMANDS } from "./tables/records.js"
import { SETUP_COMMANDS } from "./tables/setup.js"

export const COMMANDS: CommandTable = {
  ...HYGIENE_COMMANDS,
  ...CALIBRATE_COMMANDS,
  ...DOCS_COMMANDS,
  ...MEMORY_COMMANDS,
  ...RECORDS_COMMANDS,
  ...SETUP_COMMANDS,
  ...AGENTS_COMMANDS,
}
