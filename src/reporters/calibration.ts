import { counted, listed, printable, shellQuoted } from "../../base/wording.js"
import { deletes, type RuleSpec, ruleOf } from "../../steps/load/rule.js"
import { retentionOf } from "../../steps/scan/lifecycle/state.js"
import type { Adoption } from "../calibrate/adoption.js"
import type { Calibration } from "../calibrate/calibrate.js"
import type { Offer } from "../calibrate/choice.js"
import type { RuleProposal } from "../calibrate/proposal.js"
import { columns, painted, section, type View } from "./layout.js"
import { outcomeReport } from "./outcome.js"

const lifetimeOf = (rule: RuleSpec): string => {
  const { lifetime, served_when, served_when_path, served_when_frontmatter, max_age_days } = rule
  const { retain, days } = retentionOf(ruleOf(rule, "project", 0))
  if (lifetime === "temporary")
    return `expires after ${counted(days, "idle day")}${retain > 0 ? `, but for the newest ${retain}` : ""}`
  if (served_when)
    return `goes once ${served_when}${max_age_days === undefined ? "" : `, or after ${counted(max_age_days, "idle day")}`}`
  if (served_when_path) return `goes once ${served_when_path} exists`
  return served_when_frontmatter ? `goes once its front matter has ${JSON.stringify(served_when_frontmatter)}` : "kept"
}

const TIERS = {
  auto: "auto: clean deletes it unasked, if it is committed and nothing refers to it",
  confirm: "confirm: each deletion takes a yes",
  none: "none: it deletes nothing",
}

const card = (
  view: View,
  title: string,
  proposal: RuleProposal,
  more: ReadonlyArray<[string, string]> = [],
): Array<string> => {
  const { rule, matches, near_misses, tier, why, question, overrides, spare } = proposal
  const rows = [
    ["lifetime", lifetimeOf(rule)],
    [
      "matches",
      `${matches.total}: ${matches.sample.slice(0, view.verbose ? undefined : 2).join(", ")}${matches.total > (view.verbose ? matches.sample.length : 2) ? ", …" : ""}`,
    ],
    ["near misses", near_misses.slice(0, view.verbose ? undefined : 2).join(", ") || "none"],
    ["overrides", listed(overrides)],
    ["spares", spare.join(", ")],
    ["tier", TIERS[tier]],
    ["why", why],
    ["question", question ?? ""],
    ...more,
  ].filter(([, text]) => text !== "")
  return [`  ${painted(view, "cyan", printable(title))}`, ...columns(view, rows, ["dim"], 4)]
}

const adoptionCard = (view: View, adoption: Adoption): Array<string> => {
  const cap = view.verbose ? Number.POSITIVE_INFINITY : 1
  return card(view, adoption.id, adoption, [
    [
      "moves",
      listed(
        adoption.moves.map(({ from, to }) => `${from} → ${to}`),
        cap,
      ),
    ],
    [
      "marks",
      listed(
        adoption.marks.map(({ path, field, value }) => `${path} (${field}: ${value})`),
        cap,
      ),
    ],
  ])
}

const cards = (view: View, title: string, all: ReadonlyArray<ReadonlyArray<string>>, cap: number): Array<string> => {
  const shown = view.verbose ? all : all.slice(0, cap)
  const more =
    all.length > shown.length ? [painted(view, "dim", `  … and ${all.length - shown.length} more (--verbose)`)] : []
  return section(view, `${title} (${all.length})`, [...shown.flat(), ...more])
}

const SPARE_NOTE =
  "The shipped list of exceptions (templates, fixtures, runbooks and so on) does not reach a saved rule. Those that it needs today are saved with it, as `spare`."

export const offerText = ({ proposals, adoptions }: Offer, view: View): Array<string> => {
  const cardsOf = (pick: (proposal: RuleProposal) => boolean): Array<Array<string>> =>
    proposals.filter(pick).map((proposal) => card(view, proposal.rule.glob, proposal))
  return [
    ...cards(
      view,
      "New rules that delete",
      cardsOf(({ origin, rule }) => origin !== "shipped" && deletes(rule)),
      20,
    ),
    ...cards(
      view,
      "New rules that keep",
      cardsOf(({ rule }) => !deletes(rule)),
      5,
    ),
    ...cards(
      view,
      "Shipped rules to make your own",
      cardsOf(({ origin }) => origin === "shipped"),
      3,
    ),
    ...cards(
      view,
      "Conventions to adopt",
      adoptions.map((adoption) => adoptionCard(view, adoption)),
      2,
    ),
    ...([...proposals, ...adoptions].some(({ rule }) => deletes(rule)) ? [SPARE_NOTE] : []),
  ]
}

export const calibrationReport = (calibration: Calibration, view: View): string => {
  const { proposals, adoptions, saved, rulebook, adopted, rounds } = calibration
  if (saved.length > 0) {
    const isSaved = ({ rule }: RuleProposal): boolean =>
      saved.some((each) => JSON.stringify({ ...each, ...rule }) === JSON.stringify(each))
    const chosen = [...proposals, ...adoptions].filter(isSaved)
    return [
      ...section(
        view,
        `Saved to ${printable(rulebook)} (${saved.length})`,
        chosen.flatMap((each) => card(view, each.rule.glob, each)),
      ),
      ...(saved.some(deletes) ? [SPARE_NOTE] : []),
      adopted ? outcomeReport(adopted, "text", view) : "Next: dochygiene check",
    ].join("\n")
  }
  const [[proposal], [adoption]] = [proposals, adoptions]
  const ungoverned = `No rule governs ${counted(rounds[0]?.pool ?? 0, "document or output file", "documents and output files")}.`
  return [
    ...offerText(calibration, view),
    `${ungoverned} ${proposal || adoption ? "Nothing was saved." : "There is nothing to propose."}`,
    ...(proposal
      ? [printable(`To save a rule, run this again with its glob: --confirm ${shellQuoted(proposal.rule.glob)}`)]
      : []),
    ...(adoption ? [printable(`To adopt a convention: --adopt ${shellQuoted(adoption.id)}`)] : []),
  ].join("\n")
}
