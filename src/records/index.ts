import type { Check } from "../../steps/scan/check.js"
import { doctrineWiring } from "./checks/doctrine-wiring.js"
import { ineffectiveRule } from "./checks/ineffective-rule.js"
import { invalidRule } from "./checks/invalid-rule.js"
import { modelSetting } from "./checks/model-setting.js"
import { retentionCaps } from "./checks/retention-caps.js"
import { sessionLeftOpen } from "./checks/session-left-open.js"
import { sessionPolicy } from "./checks/session-policy.js"
import { sessionRecordIntegrity } from "./checks/session-record-integrity.js"
import { sessionReferenceIntegrity } from "./checks/session-reference-integrity.js"
import { shallowClone } from "./checks/shallow-clone.js"
import { unfinishedRun } from "./checks/unfinished-run.js"
import type { DoctorInput } from "./input.js"

/** The checks of `doctor` and `watch`. Every command loads this list, so the parsers stay out of it. */
export const RECORDS_CHECKS: ReadonlyArray<Check<DoctorInput>> = [
  sessionRecordIntegrity,
  retentionCaps,
  sessionReferenceIntegrity,
  sessionLeftOpen,
  sessionPolicy,
  doctrineWiring,
  invalidRule,
  ineffectiveRule,
  shallowClone,
  unfinishedRun,
  modelSetting,
]
