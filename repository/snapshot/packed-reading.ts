import type { Facts } from "../../services/markdown/facts.js"
import type { Reading } from "./reading.js"

/** A reading without the facts that are blank, as most facts of a short document are. */
export interface PackedReading extends Omit<Reading, "facts"> {
  readonly facts?: Partial<Facts>
}

const BLANK: Facts = {
  lines: 0,
  digest: "",
  links: [],
  headings: [],
  ids: [],
  snippets: [],
  codeBlocks: [],
  tasks: { ticked: 0, unticked: 0, started: 0 },
  frontMatter: {},
  creates: [],
  silences: [],
  includes: false,
  problems: [],
}

const BLANK_JSON = new Map(Object.entries(BLANK).map(([name, value]) => [name, JSON.stringify(value)]))

const isBlank = ([name, value]: readonly [string, unknown]): boolean =>
  Array.isArray(value) ? value.length === 0 : JSON.stringify(value) === BLANK_JSON.get(name)

export const packReading = (reading: Reading): PackedReading =>
  reading.facts
    ? { ...reading, facts: Object.fromEntries(Object.entries(reading.facts).filter((fact) => !isBlank(fact))) }
    : reading

export const unpackReading = (packed: PackedReading): Reading => ({
  ...packed,
  facts: packed.facts && { ...BLANK, ...packed.facts },
})
