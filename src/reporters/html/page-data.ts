/** What the page's script is handed. The script is compiled apart, for the browser, so this file imports nothing. */

/** The colours of the map. Each stands for some lifecycle states. */
export type Shade = "proven" | "offered" | "waiting" | "kept" | "free"

/** A document, or a directory unit. */
export interface Tile {
  readonly path: string
  readonly lines: number
  readonly shade: Shade
  readonly state?: string
}

export interface FindingRow {
  readonly check: string
  readonly severity: string
  readonly path: string
  readonly line?: number
  readonly target?: string
  readonly message: string
  readonly fix?: string
}

export interface EntryRow {
  readonly path: string
  readonly op: string
  readonly reason: string
  readonly title?: string
  readonly evidence?: ReadonlyArray<string>
  readonly rule?: string
  readonly lines: number
  readonly referrers: ReadonlyArray<string>
  /** The words that make `clean` apply it, quoted for a shell. An `auto` entry needs none. */
  readonly confirmation?: string
  /** Why it is not `auto`. */
  readonly asksBecause: ReadonlyArray<string>
}

export interface PageData {
  readonly repository: string
  /** When, at which commit and how narrowly the check ran. */
  readonly provenance: string
  readonly tiles: ReadonlyArray<Tile>
  readonly findings: ReadonlyArray<FindingRow>
  readonly entries: ReadonlyArray<EntryRow>
  /** `clean` applies the stored report, so only that one can be ticked. */
  readonly stored: boolean
  readonly warnings: ReadonlyArray<string>
}
