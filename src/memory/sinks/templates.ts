/** What a sink is for, and how it is read when it declares no format. */
export interface Template {
  /**
   * `lessons` and `failures` tell an agent what to do, and `decisions` what was settled. `notes` only describe, a `log`
   * records the past, and `host` is a file of the agent's own memory folder.
   */
  readonly role: "lessons" | "failures" | "decisions" | "notes" | "log" | "host"
  /** The depth of an entry's heading. Absent where it has to be told from the file. */
  readonly depth?: number
  readonly expectsState: boolean
  /** Where a mature entry goes. */
  readonly promotesTo?: string
}

export const LEARNINGS = "ai/dynamic/learnings.md"
export const FEEDBACK = "ai/dynamic/feedback-learned.md"
export const PATTERNS = "ai/dynamic/learned-patterns.md"
export const DRIFT_LOG = "ai/dynamic/drift-log.md"

export const TEMPLATES: ReadonlyMap<string, Template> = new Map<string, Template>([
  [LEARNINGS, { role: "lessons", depth: 3, expectsState: true, promotesTo: "ai/conventions.md" }],
  [PATTERNS, { role: "decisions", depth: 3, expectsState: true, promotesTo: "ai/patterns/" }],
  [FEEDBACK, { role: "lessons", depth: 3, expectsState: true, promotesTo: ".claude/rules/" }],
  ["ai/dynamic/decisions-pending.md", { role: "decisions", depth: 3, expectsState: true, promotesTo: "an ADR" }],
  [DRIFT_LOG, { role: "notes", depth: 3, expectsState: true }],
  ["ai/failures/_index.md", { role: "failures", depth: 3, expectsState: false }],
  ["ai/dynamic/interaction-log.md", { role: "log", depth: 3, expectsState: false }],
  ["ai/dynamic/changelog.md", { role: "log", depth: 2, expectsState: false }],
  ["ai/dynamic/vocabulary.md", { role: "notes", depth: 3, expectsState: false, promotesTo: "ai/core/glossary.md" }],
])

/** For a file that the settings name. */
export const ADDED: Template = { role: "lessons", expectsState: false }

export const HOST: Template = { role: "host", expectsState: false }

/** A package of a monorepo may have the usual files under a folder of its own. */
export const templateOf = (path: string): Template =>
  [...TEMPLATES].find(([usual]) => `/${path}`.endsWith(`/${usual}`))?.[1] ?? ADDED
