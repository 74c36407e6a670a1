import * as Effect from "effect/Effect"
import { memory } from "../../../src/memory/memory.js"
import { Repo } from "../../support/repo.js"

export const LEARNINGS = "ai/dynamic/learnings.md"
export const FEEDBACK = "ai/dynamic/feedback-learned.md"
export const DRIFT = "ai/dynamic/drift-log.md"
export const FAILURES = "ai/failures/_index.md"

export const CODE = { "src/a.ts": "one\ntwo\nthree\n" }

export const declaring = (...fields) =>
  `# Sink\n\n## Format per entry\n\n\`\`\`\n### YYYY-MM-DD — <title>\n${fields.join("\n")}\n\`\`\`\n\n## Entries\n\n`

/** An entry of two days ago. */
export const entry = (title, ...body) => `### 2020-05-30 — ${title}\n${body.join("\n")}\n\n`

/** One entry for each title, with that body. */
export const entries = (bodies) =>
  Object.entries(bodies)
    .map(([title, body]) => entry(title, body))
    .join("")

export const audit = (source, options = {}) => (source instanceof Repo ? source : new Repo(source)).run(memory(options))

export const titleOf = ({ heading }) => heading.replace(/^\S+ — /, "")

/** One check's findings, by the title of their entry. */
export const found = (check, source, show = ({ message }) => message, options = {}) =>
  Effect.map(audit(source, { classes: [check], ...options }), ({ findings }) => {
    const byTitle = Object.fromEntries(findings.map((finding) => [titleOf(finding), show(finding)]))
    if (Object.keys(byTitle).length < findings.length) throw new Error("Two findings have one title")
    return byTitle
  })

export const titles = (check, source, options = {}) => Effect.map(found(check, source, undefined, options), Object.keys)
