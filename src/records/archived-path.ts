import { joined, nameOf, parentOf } from "../../steps/load/paths.js"

/** Where `records archive` puts a record. */
export const archivedPath = (path: string): string => joined(parentOf(path), "archive", nameOf(path))
