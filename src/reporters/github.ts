import * as Config from "effect/Config"
import * as Effect from "effect/Effect"
import { counted, printable } from "../../base/wording.js"
import { Files } from "../../services/files/files.js"
import { Severity } from "../../steps/load/settings.js"
import { type Finding, isAboutLifetime } from "../../steps/scan/finding.js"
import { baselineSentence } from "./baseline.js"
import { asksForAction, placeOf, sentenceOf } from "./findings.js"
import type { Found } from "./found.js"
import type { View } from "./layout.js"
import { worstFirst } from "./worst-first.js"

const COMMANDS: Readonly<Record<Severity, string>> = { error: "error", warning: "warning", info: "notice" }

/** For each severity, in one step. The rest reach only the log. */
const ANNOTATIONS_SHOWN = 10

/** GitHub drops a step's summary whole when it is over 1 MiB. These keep it well under. */
const ROWS_SHOWN = 100
const CELL_LENGTH = 300

const data = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent)

const property = (text: string): string => printable(text.replace(/[%\r\n:,]/g, encodeURIComponent))

const annotation = (finding: Finding): string => {
  const { severity, path, line, check } = finding
  const properties = [
    ...(path === "." ? [] : [`file=${property(path)}`]),
    ...(line ? [`line=${line}`] : []),
    `title=${property(check)}`,
  ]
  // The job's log shows only the message.
  return `::${COMMANDS[severity]} ${properties.join(",")}::${data(`${printable(placeOf(finding))}: ${sentenceOf(finding)}`)}`
}

/** Of one severity, what is wrong comes before what is only finished. Only `check` has notes that ask for nothing. */
const shownOf = ({ findings, command }: Found, { verbose }: View): Array<Finding> =>
  worstFirst(
    findings.filter(asksForAction).sort((a, b) => Number(isAboutLifetime(a)) - Number(isAboutLifetime(b))),
    verbose || command !== "check" ? "info" : "warning",
  )

const beyondTheLimit = (shown: ReadonlyArray<Finding>): Array<string> => {
  const more = Severity.literals
    .map((severity) => shown.filter((finding) => finding.severity === severity).length - ANNOTATIONS_SHOWN)
    .reduce((sum, over) => sum + Math.max(0, over), 0)
  return more > 0
    ? [
        `GitHub shows ${ANNOTATIONS_SHOWN} annotations of each severity. The step's log has ${counted(more, "more finding")}.`,
      ]
    : []
}

const tally = ({ findings, extent }: Found): string => {
  const count = (severity: Severity): string =>
    counted(findings.filter((each) => each.severity === severity).length, severity)
  return `${count("error")} and ${count("warning")}${extent ? ` ${extent}` : ""}.`
}

/** Users' text goes only into commands, because the runner searches any other line for commands of its own. */
export const githubAnnotations = (report: Found, view: View): string =>
  [
    ...shownOf(report, view).map(annotation),
    ...(report.warnings ?? []).map((warning) => `::warning title=dochygiene::${data(printable(warning))}`),
    ...beyondTheLimit(shownOf(report, view)),
    ...baselineSentence(report),
    tally(report),
  ].join("\n")

/** In a code element, and as character references, nothing can become markup, a link or a mention. */
const cell = (text: string): string =>
  `<code>${printable(text)
    .slice(0, CELL_LENGTH)
    .replace(/[!-'*:<>@[-`|~]/g, (char) => `&#${char.charCodeAt(0)};`)}</code>`

const table = (heads: ReadonlyArray<string>, rows: ReadonlyArray<ReadonlyArray<string>>): Array<string> =>
  rows.length === 0
    ? []
    : [
        [heads, heads.map(() => "---"), ...rows.slice(0, ROWS_SHOWN)].map((row) => `| ${row.join(" | ")} |`).join("\n"),
        ...(rows.length > ROWS_SHOWN ? [`… and ${rows.length - ROWS_SHOWN} more.`] : []),
      ]

export const jobSummary = (report: Found, view: View): string =>
  `${[
    "## dochygiene",
    tally(report),
    ...beyondTheLimit(shownOf(report, view)),
    ...table(
      ["Severity", "Check", "Where", "What"],
      shownOf(report, view).map((each) => [each.severity, each.check, cell(placeOf(each)), cell(sentenceOf(each))]),
    ),
    // Their annotations come last, so they are the first that GitHub drops.
    ...table(
      ["About this run"],
      (report.warnings ?? []).map((warning) => [cell(warning)]),
    ),
    ...baselineSentence(report),
    ...table(
      ["Fixed since the baseline"],
      (report.baseline?.fixed ?? []).map(({ path, target, check }) => [cell(`${path}: ${target ?? check}`)]),
    ),
  ].join("\n\n")}\n`

/** Adds to the summary of the running job, if there is one. The findings stand even if that fails. */
export const appendJobSummary = (markdown: string): Effect.Effect<void, never, Files> =>
  Effect.gen(function* () {
    const path = yield* Effect.orElseSucceed(Config.string("GITHUB_STEP_SUMMARY"), () => "")
    if (path === "") return
    const files = yield* Files
    // Writing replaces the file, which must never happen to a device or a symlink.
    if ((files.stat(path)?.kind ?? "file") !== "file")
      return yield* Effect.logWarning("GITHUB_STEP_SUMMARY is not a regular file, so there is no summary.")
    const earlier = (yield* files.read(path))?.toString()
    yield* files.write(path, earlier ? `${earlier}\n${markdown}` : markdown)
  }).pipe(Effect.catchAll(({ message }) => Effect.logWarning(message)))
