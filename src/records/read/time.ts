import { DURATION } from "../../../steps/load/record-settings.js"

const TIME = /^(\d{4}-\d\d-\d\d)T\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)$/

/** In milliseconds; `undefined` for a time that has no zone or never was. */
export const timeOf = (text: string | undefined = ""): number | undefined => {
  const [, day] = TIME.exec(text) ?? []
  const time = day === undefined ? Number.NaN : Date.parse(text)
  // Date rolls 30 February over into March.
  return Number.isNaN(time) || new Date(`${day}`).getUTCDate() !== Number(day?.slice(8)) ? undefined : time
}

/** The time that starts a record's name, as in `20300131T120000Z--…`. */
export const stampOf = (name: string): number | undefined =>
  timeOf(name.replace(/^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)Z.*/s, "$1-$2-$3T$4:$5:$6Z"))

const UNITS = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000 }

export const durationOf = (text: string): number | undefined => {
  const [, amount, unit] = DURATION.exec(text) ?? []
  return unit === undefined ? undefined : Number(amount) * UNITS[unit as keyof typeof UNITS]
}

/** In its two largest units: `3d 4h`, `12h`. */
export const spanOf = (ms: number): string =>
  Object.entries(UNITS)
    .map(
      ([unit, size], at, all) => `${Math.floor((ms % (all[at - 1]?.[1] ?? Number.POSITIVE_INFINITY)) / size)}${unit}`,
    )
    .filter((part) => !part.startsWith("0"))
    .slice(0, 2)
    .join(" ") || "0s"
