import { counted } from "./wording.js"

/** `3 documents`, `3 documents and 1 folder`. */
export const documentsAndFolders = (things: ReadonlyArray<{ readonly folder?: boolean }>): string => {
  const folders = things.filter(({ folder }) => folder).length
  const documents = things.length - folders
  return [(documents > 0 || folders === 0) && counted(documents, "document"), folders > 0 && counted(folders, "folder")]
    .filter(Boolean)
    .join(" and ")
}

/** Four bytes a token is a rule of thumb, so it gets two digits. */
export const aboutTokens = (bytes: number): string =>
  `about ${counted(Number(Math.ceil(bytes / 4).toPrecision(2)), "token")}`
