import type { Entry } from "./entry.js"
import type { Format } from "./format.js"

/** Not `Why` or `Reasoning`, in which the templates explain the lesson itself. */
const LABEL =
  /^(why not( yet)?( promoted?)?( yet)?|(reason )?not (yet )?promoted( yet| because| until| reason)?|reason (not to promote|to wait|for waiting)|(hold|wait|deferral) reason|(deferred|postponed|on hold)( until| because)?|blocked (by|on)|waiting (for|on))$/
const EXPLAINED =
  /\b(not (?:(?:yet|being|to be) )?promot(?:e|ed|ing)|deferred|postponed|on hold|held back)\b[^.]{0,40}?(?:\b(?:until|because|since|while|pending)\b|[:—–]) *\S/i
const ABOUT_WAITING = /\b(defer|postpon|wait|await|until\b|because\b|hold\b|held\b|blocked\b|pending\b)/i
const UNFILLED = /^[\s\p{P}\p{S}]*(<[^>]*>|tbd|todo|none|n\/a)?[\s\p{P}\p{S}]*$/iu

/** What follows the state, as in `READY (waiting for the 2.0 rig)`. */
const remarkIn = (status: string): string => /(?:[(,;:—–]| - )(.*)/.exec(status)?.[1] ?? ""

/** Whether somebody has written down why the entry is not promoted. */
export const hasReasonToWait = ({ fields, body }: Entry, format: Format | undefined): boolean => {
  const filled = new Map([...fields].filter(([, { value }]) => !UNFILLED.test(value)))
  const [reason, sample] = [filled.get("reason")?.value, format?.reason]
  // Where the format asks every entry for a Reason, that is the lesson's own, unless either speaks of waiting.
  if (reason !== undefined && (sample === undefined || /promot|\bwait|\bdefer|\buntil\b/i.test(`${sample} ${reason}`)))
    return true
  const remark = remarkIn(fields.get("status")?.value ?? "")
  const unfilled = new Set([...fields].filter(([label]) => !filled.has(label)).map(([, { line }]) => line))
  return (
    [...filled.keys()].some((label) => LABEL.test(label)) ||
    // "Awaiting promotion" only repeats the state.
    ABOUT_WAITING.test(remark.replace(/\b(a?waiting|pending|ready)?( for| to)? ?(be )?promot\w+/gi, "")) ||
    body.some((line) => !unfilled.has(line) && /promot/i.test(line.text) && EXPLAINED.test(line.text))
  )
}
