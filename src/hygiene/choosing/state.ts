import { groupBy } from "effect/Array"
import { bytesOf } from "../../../base/amounts.js"
import { byPath, parentOf } from "../../../base/paths.js"
import { isDeletion } from "../../../steps/classify/proposal.js"
import type { Item } from "./item.js"

export type Mark = "ticked" | "kept"

/** The deletions in one folder, or the edits of one kind. */
export interface Group {
  readonly title: string
  readonly items: ReadonlyArray<Item>
}

/** An item or, with none, the heading of its group. */
export interface Row {
  /** Narrowed to what the filter lets through. */
  readonly group: Group
  readonly item?: Item
}

export interface Checklist {
  readonly groups: ReadonlyArray<Group>
  /** What is ticked moves to the archive, and is not deleted. */
  readonly archive: boolean
  readonly marks: ReadonlyMap<string, Mark>
  /** The titles of the groups that show only their heading. */
  readonly folded: ReadonlySet<string>
  readonly cursor: number
  readonly filter: string
  /** `leaving`: a key has asked to cancel, which would lose the marks. */
  readonly mode: "list" | "filter" | "reading" | "leaving"
  /** While reading: the first line shown. */
  readonly scroll: number
  /** Whether the person has changed any mark. */
  readonly touched: boolean
}

/** With more rows than this, the folders come first and a person opens them. */
const ONE_SCREEN = 20

const titleOf = ({ path, op_type }: Item): string =>
  op_type === "edit" ? "Links to repair" : op_type === "rewrite" ? "To rewrite" : `${parentOf(path) || "."}/`

/** What is ticked already comes first, since Enter would apply it unseen. Then the folders that hold most. */
export const checklistOf = (items: ReadonlyArray<Item>, ticked: ReadonlyArray<string>, archive: boolean): Checklist => {
  const marks = new Map<string, Mark>(ticked.map((path) => [path, "ticked"]))
  const hasTick = (group: Group): number => Number(group.items.some(({ path }) => marks.has(path)))
  const groups = Object.entries(groupBy(items.toSorted(byPath), titleOf))
    .map(([title, some]) => ({ title, items: some }))
    .sort((a, b) => hasTick(b) - hasTick(a) || bytesOf(b.items) - bytesOf(a.items))
  const crowded = groups.length > 1 && groups.length + items.length > ONE_SCREEN
  return {
    groups,
    archive,
    marks,
    folded: new Set(crowded ? groups.map(({ title }) => title) : []),
    cursor: 0,
    filter: "",
    mode: "list",
    scroll: 0,
    touched: false,
  }
}

export const itemsIn = (groups: ReadonlyArray<Group>): Array<Item> => groups.flatMap(({ items }) => items)

export const marked = ({ groups, marks }: Checklist, mark: Mark): Array<Item> =>
  itemsIn(groups).filter(({ path }) => marks.get(path) === mark)

const searchable = (text: string): string => text.normalize().toLowerCase()

/** What has every word of the filter in its path, title or evidence. */
export const listedGroups = ({ groups, filter }: Checklist): ReadonlyArray<Group> => {
  if (filter === "") return groups
  const words = searchable(filter).split(" ")
  const matches = ({ path, title, reason, evidence = [] }: Item): boolean => {
    const all = searchable([`./${path}`, title, reason, ...evidence.map(({ text }) => text)].join("\n"))
    return words.every((word) => all.includes(word))
  }
  return groups
    .map(({ title, items }) => ({ title, items: items.filter(matches) }))
    .filter(({ items }) => items.length > 0)
}

export const rowsOf = (list: Checklist): Array<Row> =>
  listedGroups(list).flatMap((group) => [
    { group },
    ...(list.folded.has(group.title) ? [] : group.items.map((item) => ({ group, item }))),
  ])

/**
 * Gives all of them the mark or, where all have it, takes it off. Ticking several passes over what is kept for good.
 */
export const toggled = (list: Checklist, items: ReadonlyArray<Item>, mark: Mark, several: boolean): Checklist => {
  const open = items.filter((item) =>
    mark === "kept" ? isDeletion(item) : !several || list.marks.get(item.path) !== "kept",
  )
  const off = open.every(({ path }) => list.marks.get(path) === mark)
  const marks = new Map(list.marks)
  for (const { path } of open)
    if (off) marks.delete(path)
    else marks.set(path, mark)
  return { ...list, marks, touched: true }
}
