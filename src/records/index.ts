import type { Doctrine } from "../../steps/scan/check.js"

export const RECORDS_CHECKS: ReadonlyArray<Doctrine> = []
