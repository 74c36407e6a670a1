import { isRecord } from "effect/Predicate"
import type { Span } from "./facts.js"

// Loaded on first use: a run that finds its facts in the cache parses nothing.
const parseToml = (text: string): unknown => (require("smol-toml") as typeof import("smol-toml")).parse(text)
const parseYaml = (text: string): unknown =>
  (require("yaml") as typeof import("yaml")).parse(text, { logLevel: "error" })

/**
 * The fields of a YAML or TOML text as plain JSON, or what is wrong with it. Unknown YAML tags, which site
 * configurations are full of, are read as their plain values.
 */
export const parseFields = (text: string, format: "yaml" | "toml"): Record<string, unknown> | string => {
  try {
    const value: unknown = format === "toml" ? parseToml(text) : parseYaml(text)
    return isRecord(value) ? (JSON.parse(JSON.stringify(value)) as Record<string, unknown>) : {}
  } catch (error) {
    return (error instanceof Error ? error.message : String(error)).replace(/( at line \d+.*|:?\n.*)/s, "")
  }
}

/** A field by its name in any letter case. */
export const fieldOf = (fields: Readonly<Record<string, unknown>>, name: string): unknown =>
  Object.entries(fields).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1]

export interface FrontMatter {
  readonly format: "yaml" | "toml"
  /** The lines between the two marks, each with its line end. */
  readonly fields: Span
  /** Past the closing mark's line. */
  readonly end: number
}

const FRONT_MATTER =
  /^(\uFEFF*---[ \t]*(?:\r\n?|\n))((?:[^]*?[\r\n])??)(?:---|\.\.\.)[ \t]*(?:\r\n?|\n|$)|^(\uFEFF*\+\+\+[ \t]*(?:\r\n?|\n))((?:[^]*?[\r\n])??)\+\+\+[ \t]*(?:\r\n?|\n|$)/

/** Where a text's front matter lies. It needs no parser, so thousands of work records can afford it. */
export const frontMatterIn = (text: string): FrontMatter | undefined => {
  const match = FRONT_MATTER.exec(text)
  if (!match) return undefined
  const [start, fields] = [(match[1] ?? match[3] ?? "").length, match[2] ?? match[4] ?? ""]
  return { format: match[1] ? "yaml" : "toml", fields: { start, end: start + fields.length }, end: match[0].length }
}
