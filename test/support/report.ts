import * as Effect from "effect/Effect"
import { findingsOf } from "../../steps/finalize/report.js"
import { Repo } from "./repo.js"

export const findings = (report, ...checks) => findingsOf(report).filter(({ check }) => checks.includes(check))

/** Findings as `path:line target`. */
export const places = (report, ...checks) =>
  findings(report, ...checks).map(({ path, line, target }) =>
    [line ? `${path}:${line}` : path, target].filter(Boolean).join(" "),
  )

/** The broken links and anchors of a repository with these files. */
export const brokenIn = (files) =>
  Effect.map(new Repo(files).check(), (report) => places(report, "broken-link", "broken-anchor"))

export const states = (report) =>
  Object.fromEntries(findings(report, "lifecycle").map(({ path, state }) => [path, state]))

export const tiers = (report) => Object.fromEntries(report.entries.map(({ path, safety_tier }) => [path, safety_tier]))

export const applied = (outcome) => outcome.applied.map(({ path }) => path)

export const reasons = (outcome) => Object.fromEntries(outcome.skipped.map(({ path, reason }) => [path, reason]))
