import type { Doctrine } from "../../steps/scan/check.js"

export const MEMORY_CHECKS: ReadonlyArray<Doctrine> = []
