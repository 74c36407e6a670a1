import * as Either from "effect/Either"
import type { Finding } from "../scan/finding.js"
import { isAboutLifetime } from "../scan/finding.js"
import type { Scan } from "../scan/scan.js"
import { oneLine, withinBounds } from "./bounds.js"
import { isDeletion, type Proposal, type Proposals } from "./proposal.js"
import { targetFor } from "./targets.js"
import type { Verdicts } from "./verdicts.js"

/** A lifecycle finding is a warning only while it yields an entry, and says why the model took its entry away. */
const restated = (scan: Scan, proposals: ReadonlyMap<string, Proposal>, given: Verdicts["given"]): Scan => {
  const restate = (finding: Finding): Finding => {
    const verdict = isAboutLifetime(finding) && finding.state !== "keep" ? given.get(finding.path) : undefined
    if (!verdict) return finding
    const proposal = proposals.get(finding.path)
    return {
      ...finding,
      ...(scan.survey.settings.checks[finding.check]
        ? {}
        : { severity: proposal && isDeletion(proposal) ? "warning" : "info" }),
      ...(verdict.action === "keep"
        ? { message: `${finding.message}; the model keeps it: ${oneLine(verdict.reason)}` }
        : {}),
    }
  }
  return {
    ...scan,
    findings: scan.findings.map(restate),
    shortlist: scan.shortlist.map((item) => ({ ...item, signals: item.signals.map(restate) })),
  }
}

/** Lays a model's verdicts over the built-in judge's proposals. Where there is none, the built-in judge stands. */
export const overruled = (
  scan: Scan,
  builtIn: ReadonlyArray<Proposal>,
  given: Verdicts["given"],
): Omit<Proposals, "coverage"> => {
  const proposals = new Map(builtIn.map((proposal) => [proposal.path, proposal]))
  const warnings: Array<string> = []
  for (const item of scan.shortlist) {
    const { path } = item
    const verdict = given.get(path)
    if (!verdict) continue
    const drop = (why: string): void =>
      void warnings.push(`The model's ${verdict.action} of ${path} is dropped: ${why}.`)
    const proposal = withinBounds(scan.survey, item, verdict)
    // Any verdict but a plain deletion says that something in it is worth keeping. A link repair stands.
    if (verdict.action !== "delete" && proposals.get(path)?.op_type !== "edit") proposals.delete(path)
    if (proposal?.destination === "repo-durable") {
      const target = targetFor(scan.survey, path, proposal.target)
      if (Either.isLeft(target)) drop(target.left)
      else proposals.set(path, { ...proposal, target: target.right })
    } else if (proposal) proposals.set(path, proposal)
    else if (verdict.action === "rewrite") drop("it is not a document that may be edited")
    else if (verdict.action !== "keep")
      drop(
        "a model may delete only a served_when unit, or a finished, superseded or duplicate document that nothing protects",
      )
  }
  return { scan: restated(scan, proposals, given), proposals: [...proposals.values()], warnings }
}
