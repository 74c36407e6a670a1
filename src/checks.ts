import type { Doctrine } from "../steps/scan/check.js"
import { CHECKS } from "../steps/scan/checks/registry.js"

/** Every check in the product. */
export const ALL_CHECKS: ReadonlyArray<Doctrine> = [...CHECKS]
