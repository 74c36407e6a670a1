export interface WrittenDate {
  readonly written: string
  /** Absent when it names no day, or could name two. */
  readonly timeMs?: number
  /** Worded to follow the date. */
  readonly problem?: string
}

const MONTHS = "january february march april may june july august september october november december".split(" ")
const MONTH = `(?:${MONTHS.flatMap((name) => [name, name.slice(0, 3)]).join("|")}|sept)`
const DASH = "[-‐-―−]"

const FORMS = [
  String.raw`(?<year>20\d\d)(?:${DASH}|[/.])(?<month>\d\d?)(?:${DASH}|[/.])(?<day>\d\d?)`,
  String.raw`(?<year>20\d\d)${DASH}(?<month>0[1-9]|1[0-2])`,
  String.raw`(?<day>\d\d?) (?<month>${MONTH})\.?,? (?<year>20\d\d)`,
  String.raw`\b(?<month>${MONTH})\.? (?:(?<day>\d\d?),? )?(?<year>20\d\d)`,
  String.raw`(?<either>\d\d?[/.-]\d\d?[/.-]20\d\d)`,
].map((form) => new RegExp(String.raw`(?<!\d)${form}(?!\d)`, "i"))

/** The first date in a text. A month alone stands for its first day. */
export const dateIn = (text: string): WrittenDate | undefined => {
  if (!/20\d\d/.test(text)) return undefined
  const [first] = FORMS.map((form) => form.exec(text))
    .filter((match) => match !== null)
    .sort((a, b) => a.index - b.index)
  if (!first) return undefined
  const { year, month = "", day = "1", either } = first.groups ?? {}
  if (either) return { written: either, problem: "does not say which part is the month" }
  const index = /\d/.test(month) ? Number(month) - 1 : MONTHS.findIndex((name) => name.startsWith(month.toLowerCase()))
  const date = new Date(Date.UTC(Number(year), index, Number(day)))
  // Date rolls 30 February over into March.
  return date.getUTCMonth() === index
    ? { written: first[0], timeMs: date.getTime() }
    : { written: first[0], problem: "is not a day of the calendar" }
}

export const startsWithDate = (text: string): boolean => {
  const date = dateIn(text)
  return date !== undefined && text.replace(/^[^\p{L}\d]+/u, "").startsWith(date.written)
}
