import type { Heading } from "../../../services/markdown/facts.js"

/** The ids of one page's headings, in order. */
export type Slugger = (headings: ReadonlyArray<Heading>) => Array<string>

export interface Numbering {
  /** The id to try after the one that is taken. `count` starts at 1 for each slug. */
  readonly next?: (slug: string, count: number, taken: string) => string
  /** Whether an explicit id keeps a slug from being given: to the headings `after` it, or `always`. */
  readonly explicit?: "after" | "always"
  /** It counts each slug by itself, so `a`, `a`, `a-1` gives `a-1` twice. */
  readonly collides?: boolean
  /** Even the first empty slug is numbered. */
  readonly neverEmpty?: boolean
}

/** Gives each heading its explicit id or else its slug, and numbers repeated slugs. */
export const numbering =
  (
    slugOf: (heading: Heading) => string,
    { next = (slug, count) => `${slug}-${count}`, explicit, collides, neverEmpty }: Numbering = {},
  ): Slugger =>
  (headings) => {
    const taken = new Set([
      ...(neverEmpty ? [""] : []),
      ...(explicit === "always" ? headings.flatMap(({ id }) => id ?? []) : []),
    ])
    const latest = new Map<string, readonly [id: string, count: number]>()
    return headings.map((heading) => {
      if (heading.id !== undefined) {
        if (explicit) taken.add(heading.id)
        return heading.id
      }
      const slug = slugOf(heading)
      let [id, count] = latest.get(slug) ?? [slug, 0]
      if (!collides) while (taken.has(id)) id = next(slug, ++count, id)
      else if (latest.has(slug)) id = next(slug, ++count, id)
      latest.set(slug, [id, count])
      taken.add(id)
      return id
    })
  }

/** A heading's text, less its last braces if the generator takes those for attributes. */
export const withoutAttributes = ({ text, braces }: Pick<Heading, "text" | "braces">, attributes: RegExp): string =>
  braces !== undefined && attributes.test(braces) && text.endsWith(braces) ? text.slice(0, -braces.length) : text

/** Smart punctuation comes before slugs, and makes one dash of several hyphens, except in code. */
export const withDashes = (text: string, { written = "" }: Pick<Heading, "written">): string => {
  const code = written.split(/`+/).filter((part, at) => at % 2 === 1 && part.includes("--"))
  const isCode = (at: number): boolean =>
    code.some((part) => text.lastIndexOf(part, at) >= Math.max(0, at - part.length + 1))
  return text.replace(/-{2,3}/g, (hyphens, at: number) => (isCode(at) ? hyphens : "–"))
}

export const withoutEmojiNames = (text: string): string => text.replace(/(?<![^\s:]):[a-z+][\w+-]*:/g, "")
