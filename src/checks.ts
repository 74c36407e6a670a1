import type { Doctrine } from "../steps/scan/check.js"
import { CHECKS } from "../steps/scan/checks/registry.js"
import { MEMORY_CHECKS } from "./memory/index.js"
import { RECORDS_CHECKS } from "./records/index.js"

/** Every check in the product. */
export const ALL_CHECKS: ReadonlyArray<Doctrine> = [...CHECKS, ...MEMORY_CHECKS, ...RECORDS_CHECKS]
