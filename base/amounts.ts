import { counted, tokensIn } from "./wording.js"

interface Sized {
  readonly folder?: boolean
  readonly bytes?: number
}

/** `3 documents`, `3 documents and 1 folder`. */
export const documentsAndFolders = (things: ReadonlyArray<Sized>): string => {
  const folders = things.filter(({ folder }) => folder).length
  const documents = things.length - folders
  return [(documents > 0 || folders === 0) && counted(documents, "document"), folders > 0 && counted(folders, "folder")]
    .filter(Boolean)
    .join(" and ")
}

/** It is a rule of thumb, so it gets two digits. */
export const aboutTokens = (bytes: number): string =>
  `about ${counted(Number(tokensIn(bytes).toPrecision(2)), "token")}`

export const bytesOf = (things: ReadonlyArray<Sized>): number => things.reduce((sum, { bytes = 0 }) => sum + bytes, 0)

/** `3 documents (about 900 tokens)`. A report from an earlier release has no sizes, and neither has an edit. */
export const amountOf = (things: ReadonlyArray<Sized>): string =>
  documentsAndFolders(things) + (bytesOf(things) > 0 ? ` (${aboutTokens(bytesOf(things))})` : "")
