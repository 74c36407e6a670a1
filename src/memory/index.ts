import type { MemoryCheck } from "./audit.js"
import { consumerContract } from "./checks/consumer-contract.js"
import { contradiction } from "./checks/contradiction.js"
import { duplicateEntry } from "./checks/duplicate-entry.js"
import { evalGuards } from "./checks/eval-guards.js"
import { missingProvenance } from "./checks/missing-provenance.js"
import { oneCaseUniversal } from "./checks/one-case-universal.js"
import { staleEvidence } from "./checks/stale-evidence.js"
import { stuckLifecycle } from "./checks/stuck-lifecycle.js"
import { unenforcedLesson } from "./checks/unenforced-lesson.js"

export { exitForMemory } from "./audit.js"

/** `--classes` numbers them in this order, from 1. */
export const MEMORY_CHECKS: ReadonlyArray<MemoryCheck> = [
  staleEvidence,
  duplicateEntry,
  contradiction,
  missingProvenance,
  stuckLifecycle,
  oneCaseUniversal,
  unenforcedLesson,
  consumerContract,
  evalGuards,
]
