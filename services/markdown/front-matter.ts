import { isRecord } from "effect/Predicate"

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
