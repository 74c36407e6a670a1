/** A template's tag that stands for a page's address: Jekyll's `link` and `post_url`, Hugo's `ref` and `relref`. */
export interface Tag {
  readonly name: "link" | "post_url" | "ref"
  /** The page as it is named, without a fragment. */
  readonly page: string
  /** What stands on either side of that, up to the tag's end, less a fragment. */
  readonly before: string
  readonly after: string
  /** With its `#`, whether it was inside the tag or after it. */
  readonly fragment: string
}

const LIQUID = String.raw`((?:\{\{ *site\.\w+ *\}\}/?){0,2}\{%-? *(link|post_url) +)([^\s{}%"'](?:[^{}%\r\n]{0,300}[^\s{}%])?)()( +-?%\}|%\})`
const SHORTCODE = String.raw`(\{\{[<%] *(?:rel)?(ref) +")([^"#\r\n]{1,300})(#[^"\r\n]{0,300})?(" *[>%]\}\})`

const WHOLE = [LIQUID, SHORTCODE].map((tag) => new RegExp(`^${tag}(#.*)?$`))
const AT = new RegExp(`${LIQUID}|${SHORTCODE}`, "y")
const AS_DESTINATION = new RegExp(String.raw`(\]\(|\]: +)(${LIQUID}|${SHORTCODE})`, "g")

export const tagIn = (destination: string): Tag | undefined => {
  if (!destination.startsWith("{")) return undefined
  const [, before = "", name, page = "", inner, after = "", outer] =
    WHOLE.map((pattern) => pattern.exec(destination)).find(Boolean) ?? []
  return name ? { name: name as Tag["name"], page, before, after, fragment: inner || outer || "" } : undefined
}

/** 0 where no tag starts at that offset. */
export const tagLengthAt = (text: string, offset: number): number => {
  AT.lastIndex = offset
  return text[offset] === "{" ? (AT.exec(text)?.[0].length ?? 0) : 0
}

/** The spaces in a tag would keep the parser from seeing a link. Every offset stays as it is. */
export const withTagsAsWords = (text: string): string =>
  text.includes("{%") || text.includes("{{<")
    ? text.replace(AS_DESTINATION, (_, lead: string, tag: string) => lead + "x".repeat(tag.length))
    : text
