import type { CommandTable, Listed } from "../command.js"

const split: Listed["load"] = () => import("../commands/docs/split.js")
const splitApply: Listed["load"] = () => import("../commands/docs/split-apply.js")
const index: Listed["load"] = () => import("../commands/docs/write-index.js")

export const DOCS_COMMANDS: CommandTable = {
  docs: {
    summary: "Say whether the docs folder needs sorting, and start",
    load: () => import("../commands/docs/start.js"),
  },
  "docs discover": {
    summary: "Plan which bucket each loose document goes to",
    load: () => import("../commands/docs/discover.js"),
  },
  "docs apply-reorg": { summary: "Carry out the approved plan", load: () => import("../commands/docs/apply-reorg.js") },
  "docs reorg": {
    summary: "due, discover, apply-reorg and lint in one",
    load: () => import("../commands/docs/reorg.js"),
  },
  "docs archive": {
    summary: "Move documents into the frozen archive",
    load: () => import("../commands/docs/archive.js"),
  },
  "docs split": { summary: "Measure a long document, and propose its themes", load: split },
  "docs split-apply": { summary: "Make its pages, and archive the original", load: splitApply },
  "docs validate": {
    summary: "Check a split's labels and citations, and the index",
    load: () => import("../commands/docs/validate.js"),
  },
  "docs index": { summary: "Rebuild the index of the docs folder", load: index },
  "docs search": {
    summary: "Find the sections that match some words",
    load: () => import("../commands/docs/search.js"),
  },
  "docs lint": { summary: "Propose what to merge or retire", load: () => import("../commands/docs/lint.js") },
  "docs ledger": {
    summary: "Record that the docs are in order at this commit",
    load: () => import("../commands/docs/ledger.js"),
  },
  "docs due": { summary: "Say how far the docs have drifted since", load: () => import("../commands/docs/due.js") },
  "docs cleanup": { load: split },
  "docs cleanup-apply": { load: splitApply },
  "docs index-flat": { load: index },
}
