const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")

/**
 * A regular expression's source for any of the names, the longest first. Shared beginnings are written once, so a
 * thousand cost no more than ten.
 */
export const anyOf = (names: ReadonlyArray<string>): string => {
  if (names.length === 1) return escaped(names[0] ?? "")
  const rests = new Map<string, Array<string>>()
  for (const name of names)
    if (name !== "" && !rests.get(name.charAt(0))?.push(name.slice(1))) rests.set(name.charAt(0), [name.slice(1)])
  const branches = [...rests].map(([first, rest]) => escaped(first) + anyOf(rest))
  const optional = names.includes("")
  return branches.length === 1 && !optional ? branches.join("") : `(?:${branches.join("|")})${optional ? "?" : ""}`
}
