import { joined, nameOf, parentOf } from "../../base/paths.js"

/** Where `records archive` puts a record. */
export const archivedPath = (path: string): string => joined(parentOf(path), "archive", nameOf(path))
