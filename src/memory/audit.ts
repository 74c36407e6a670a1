import * as Effect from "effect/Effect"
import { listed } from "../../base/wording.js"
import type { Check, Context, Draft, Result } from "../../steps/scan/check.js"
import type { Coverage, Finding } from "../../steps/scan/finding.js"
import type { Evidence } from "./evidence/resolve.js"
import type { CitedFile } from "./sinks/citations.js"
import type { Entry } from "./sinks/entry.js"
import type { Sink } from "./sinks/sink.js"

/** What the nine checks read. */
export interface MemoryInput extends Context {
  readonly sinks: ReadonlyArray<Sink>
  /** The open entries of the repository's sinks or, with a focus, that one. */
  readonly entries: ReadonlyArray<Entry>
  /** Every open entry, those of the host folder too: what an entry is compared with. */
  readonly peers: ReadonlyArray<Entry>
  readonly focus: Entry | undefined
  readonly evidence: ReadonlyMap<CitedFile, Evidence>
  readonly nowMs: number
  readonly stuckDays: number
}

export type Verdict = "candidate" | "unconfirmed" | "judge" | "confirmed" | "refuted" | "info"

export interface Quote {
  readonly path: string
  readonly line: number
  readonly text: string
}

interface Particulars {
  readonly verdict: Verdict
  readonly heading?: string
  /** Equal for findings that one change explains, or settles. */
  readonly cause?: string
  /** For a pair: this entry's words, then the other side's. */
  readonly quotes?: ReadonlyArray<Quote>
  /** Why the second reader confirmed or refuted it. */
  readonly reason?: string
}

export type MemoryDraft = Draft<Particulars>
export type MemoryExtra = Particulars & { readonly class: string }
export type MemoryFinding = Finding & MemoryExtra
export type MemoryCheck = Check<MemoryInput, MemoryExtra> & { readonly code: string }

interface Definition extends Pick<MemoryCheck, "id" | "code" | "category" | "severity" | "claim"> {
  readonly class?: MemoryCheck["class"]
  readonly find: (audit: MemoryInput) => Result<Particulars>
}

export const memoryCheck = ({ find, ...doctrine }: Definition): MemoryCheck => ({
  class: "blocking",
  commands: ["memory"],
  ...doctrine,
  run: (audit) =>
    Effect.sync(() => {
      const { findings, ...coverage } = find(audit)
      // A check grades its findings only while the user has not chosen a severity for it.
      const graded = audit.settings.checks[doctrine.id] === undefined
      return {
        ...coverage,
        findings: findings.map(({ severity, ...draft }) => ({
          class: doctrine.code,
          ...draft,
          ...(graded ? { severity } : {}),
        })),
      }
    }),
})

export const at = ({ path, line, heading }: Entry): Pick<Entry, "path" | "line" | "heading"> => ({
  path,
  line,
  heading,
})

/** The coverage of a check that needed these files and could not read them. */
export const lacking = (unread: ReadonlyArray<string>, detail: string): Pick<Coverage, "status" | "detail"> =>
  unread.length > 0
    ? { status: "blocked", detail: `${detail}; not read: ${listed(unread)}` }
    : { status: "checked", detail }

const MAX_QUOTE = 2000

export const quote = (path: string, line: number, text: string): Quote => ({
  path,
  line,
  text: text.length > MAX_QUOTE ? `${text.slice(0, MAX_QUOTE)}…` : text.trim(),
})

/** Its citations, less those that turned out to be no file. */
export const filesCitedBy = ({ citations }: Entry, evidence: MemoryInput["evidence"]): Array<CitedFile> =>
  citations.filter((citation) => !citation.doubtful || evidence.has(citation))

export const isLesson = ({ template }: Entry): boolean => template.role === "lessons" || template.role === "failures"

type Judged = Finding & { readonly verdict?: Verdict }

export const needsAttention = ({ verdict }: Judged): boolean => verdict !== "info" && verdict !== "refuted"

/** By verdict, whatever the severity. */
export const exitForMemory = (findings: ReadonlyArray<Judged>): 0 | 1 => (findings.some(needsAttention) ? 1 : 0)
