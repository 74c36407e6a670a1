import { redundant } from "./lint/redundant.js"
import { supersession } from "./lint/supersession.js"
import { uncited } from "./lint/uncited.js"

export const DOCS_CHECKS = [supersession, uncited, redundant]
