import { DRIFT_LOG, FEEDBACK, LEARNINGS, PATTERNS } from "../sinks/templates.js"

/** A small project's memory, with faults planted in it, and look-alikes that are no faults. */

export const TODAY = Date.UTC(2030, 2, 1)

/** One passage of one file. */
export interface Planted {
  readonly name: string
  readonly class: string
  readonly path: string
  readonly text: string
  /** Absent for a look-alike, which that class must pass over. */
  readonly fault?: true
}

const HOOK = ".claude/hooks/session-start.sh"
const SOUND = "Source: user, 2030-02-27\nStatus: RAW"
const TWO_CASES = "Where: `src/hull.ts:1` and `src/hull.ts:2`\nStatus: RAW"

const lookAlike = (code: number, name: string, path: string, text: string): Planted => ({
  name,
  class: `KN-${code}`,
  path,
  text,
})
const fault = (...passage: Parameters<typeof lookAlike>): Planted => ({ ...lookAlike(...passage), fault: true })
const entry = (title: string, body: string, date = "2030-02-27"): string => `### ${date} — ${title}\n${body}`

export const PLANTED: ReadonlyArray<Planted> = [
  fault(20, "a cited file that is gone", FEEDBACK, entry("Steam the ribs", "Where: `src/ribs.ts:4`\nStatus: RAW")),
  fault(20, "a cited line past the end", FEEDBACK, entry("Caulk the seams", "Where: `src/hull.ts:40`\nStatus: RAW")),
  fault(
    20,
    "a range that runs past the end",
    FEEDBACK,
    entry("Fair the keel", "Where: `src/hull.ts:2-9`\nStatus: RAW"),
  ),
  lookAlike(20, "a range that fits", FEEDBACK, entry("Sand the deck", "Where: `src/hull.ts:1-3`\nStatus: RAW")),
  lookAlike(
    20,
    "a closed entry's lost file",
    FEEDBACK,
    entry("Tar the ropes", "Where: `src/tar.ts:1`\nStatus: RESOLVED"),
  ),
  lookAlike(
    20,
    "code with dots in it",
    FEEDBACK,
    entry("Reef early", `See \`this.sail.reef\` and \`res.json\`.\n${SOUND}`),
  ),
  fault(21, "a heading used twice", FEEDBACK, entry("Coil the lines", SOUND)),
  lookAlike(21, "a heading on the same topic", FEEDBACK, entry("Coil the anchor chain", SOUND)),
  fault(22, "a lesson against CLAUDE.md", FEEDBACK, entry("Slack water", `Avoid \`bilgePump\` in port.\n${TWO_CASES}`)),
  fault(23, "an entry with no date or source", FEEDBACK, "### Trim the jib\nStatus: RAW"),
  lookAlike(
    23,
    "the user as a source",
    FEEDBACK,
    entry("Paint it green", "Said by the user, 2030-02-27.\nStatus: RAW"),
  ),
  fault(
    24,
    "a long wait for promotion",
    FEEDBACK,
    entry("Oil the oars", "Source: user\nStatus: PROMOTE_CANDIDATE", "2030-01-02"),
  ),
  fault(24, "a pattern left READY", PATTERNS, "### Bowline\nFirst seen: 2030-01-02\nSource: user\nStatus: READY"),
  fault(
    24,
    "a wait under a bold Status",
    FEEDBACK,
    entry("Wax the mast", "Source: user\n- **Status:** READY", "2030-01-02"),
  ),
  lookAlike(
    24,
    "a wait with a reason",
    FEEDBACK,
    entry("Furl the sails", "Source: user\nStatus: READY\nReason: the rig comes first", "2030-01-02"),
  ),
  lookAlike(
    24,
    "no Status, where the format has none",
    DRIFT_LOG,
    entry("A loose plank", "Where: `src/hull.ts:1`\n- Severity: high"),
  ),
  fault(25, "a rule for everything, from one case", FEEDBACK, entry("Always row on the left", SOUND)),
  lookAlike(25, "a safety rule from one case", FEEDBACK, entry("Never force-push the charts", SOUND)),
  fault(26, "a ban that nothing enforces", FEEDBACK, entry("Old compass", `Never import \`lodestone\`.\n${TWO_CASES}`)),
  lookAlike(
    26,
    "a ban that the linter enforces",
    FEEDBACK,
    entry("Old clock", `Never import \`sandglass\`.\n${TWO_CASES}`),
  ),
  fault(27, "a hook that misses a field in a list", HOOK, `grep "^Severity: high" ${DRIFT_LOG}`),
  lookAlike(27, "a hook that asks for another value", HOOK, `grep "^Status: WATCHING" ${PATTERNS}`),
  fault(
    27,
    "an agent that needs a missing Status",
    ".claude/agents/knowledge-curator.md",
    "Take the drift with status `OPEN`.",
  ),
  fault(
    27,
    "/recall over headings with no date",
    ".claude/commands/recall.md",
    `Search ${LEARNINGS} by its dated headings.`,
  ),
]

/** The rest of the project. The planted passages are added to these files. */
export const SURROUNDINGS: Readonly<Record<string, string>> = {
  "src/hull.ts": "bow\nmidships\nstern\n",
  "CLAUDE.md": "# Rules\n\nAlways run `bilgePump`.\n",
  "package.json": '{"dependencies": {"lodestone": "1", "sandglass": "1"}}\n',
  "eslint.config.js": 'export default [{ rules: { "no-restricted-imports": ["error", "sandglass"] } }]\n',
  [LEARNINGS]: `### Mind the boom\n${SOUND}\n\n`,
  [DRIFT_LOG]: "## Format per entry\n\n```\n### YYYY-MM-DD — title\nWhere: path\nSeverity: low | high\n```\n\n",
  "ai/dynamic/vocabulary.md": `${entry("Coil the lines", SOUND)}\n`,
}
