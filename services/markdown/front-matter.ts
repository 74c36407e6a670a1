import { isRecord } from "effect/Predicate"
import { parse as parseToml } from "smol-toml"
import { parse as parseYaml } from "yaml"

/**
 * The fields of a YAML or TOML text as plain JSON, or what is wrong with it. Unknown YAML tags, which site
 * configurations are full of, are read as their plain values.
 */
export const parseFields = (text: string, format: "yaml" | "toml"): Record<string, unknown> | string => {
  try {
    const value: unknown = format === "toml" ? parseToml(text) : parseYaml(text, { logLevel: "error" })
    return isRecord(value) ? (JSON.parse(JSON.stringify(value)) as Record<string, unknown>) : {}
  } catch (error) {
    return (error instanceof Error ? error.message : String(error)).replace(/( at line \d+.*|:?\n.*)/s, "")
  }
}

/** A field by its name in any letter case. */
export const fieldOf = (fields: Readonly<Record<string, unknown>>, name: string): unknown =>
  Object.entries(fields).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1]
