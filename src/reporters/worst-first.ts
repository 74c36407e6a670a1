import { Severity } from "../../steps/load/settings.js"
import { atLeast, type Finding } from "../../steps/scan/finding.js"

/** Those at least this severe, the worst first, since a list may be cut short. */
export const worstFirst = (findings: ReadonlyArray<Finding>, mildest: Severity): Array<Finding> =>
  Severity.literals
    .filter((severity) => atLeast(severity, mildest))
    .flatMap((severity) => findings.filter((finding) => finding.severity === severity))
