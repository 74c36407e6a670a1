import * as Effect from "effect/Effect"
import { Refused } from "../../../../base/refused.js"
import type { DiscoverOptions } from "../../../docs/reorg/discover.js"
import type { MoveOptions } from "../../../docs/reorg/move.js"
import type { Values } from "../../command.js"
import { REWRITE_CODE, STAGING_FLAGS } from "../../flags.js"

export const LAYOUT_FLAGS = {
  index: { value: "FILE", help: "The index (default: docs/index.md)" },
  pages: { value: "DIR", help: "The folder of a split's pages (default: docs/wiki)" },
} as const

export const OVERSIZED = {
  "oversized-lines": { value: "N", help: "Offer a longer document for a split (default: 500)" },
} as const

export const APPROVE_PLAN = {
  approve: { help: "Approve the moves that docs discover shows" },
} as const

export const KEEP_FOLDERS = {
  "keep-folders": { help: "Sort only the loose documents, and leave those in subfolders" },
} as const

export const MOVE_FLAGS = {
  ...STAGING_FLAGS,
  ...REWRITE_CODE,
  ...LAYOUT_FLAGS,
  "agent-file": { value: "FILE", help: "Where the pointer to the index goes (default: CLAUDE.md or AGENTS.md)" },
} as const

export const countOf = (flag: string, text: string | undefined): Effect.Effect<number | undefined, Refused> =>
  text === undefined || /^[1-9]\d{0,8}$/.test(text)
    ? Effect.succeed(text === undefined ? undefined : Number(text))
    : new Refused({ why: `${flag} takes a whole number above 0, not "${text}".` })

export type DocsFlags = Partial<
  Values<typeof MOVE_FLAGS & typeof OVERSIZED & typeof APPROVE_PLAN & typeof KEEP_FOLDERS>
>

export const optionsOf = (flags: DocsFlags): Effect.Effect<MoveOptions & DiscoverOptions, Refused> =>
  Effect.map(countOf("--oversized-lines", flags["oversized-lines"]), (oversizedLines) => ({
    index: flags.index,
    pages: flags.pages,
    agentFile: flags["agent-file"],
    oversizedLines,
    commit: flags.commit,
    dryRun: flags["dry-run"],
    rewriteCode: flags["rewrite-code"],
    approve: flags.approve,
    keepFolders: flags["keep-folders"],
  }))
