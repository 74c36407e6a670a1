import { nameOf, withoutExtension } from "../../../base/paths.js"
import type { Facts } from "../../../services/markdown/facts.js"
import { fieldOf, frontMatterIn } from "../../../services/markdown/front-matter.js"
import { dateIn, startsWithDate } from "./dates.js"
import type { Entry, Origin, Section } from "./entry.js"
import { entryOf } from "./entry.js"
import { fieldsIn } from "./fields.js"
import type { Line } from "./lines.js"

/** A folder of memory files often has one lesson to a file, where the headings are that lesson's parts. */

const OWN_FIELDS = ["status", "source", "where", "date"]

const hasOwnFields = (lines: ReadonlyArray<Line>): boolean => {
  const fields = fieldsIn(lines)
  return OWN_FIELDS.some((label) => fields.has(label))
}

/** The file as one entry, unless its `sections` are entries in their own right. */
export const wholeFileEntry = (
  { path, template, lines }: Pick<Origin, "path" | "template"> & { readonly lines: ReadonlyArray<Line> },
  text: string,
  { frontMatter }: Facts,
  sections: ReadonlyArray<Section>,
): Entry | undefined => {
  if (sections.some(({ heading }) => dateIn(heading)) || sections.filter(({ body }) => hasOwnFields(body)).length > 1)
    return undefined
  // Front matter is where such a file keeps its fields.
  const matter = text.slice(0, frontMatterIn(text)?.end ?? 0).split(/\r\n?|\n/)
  const all = lines.map((line, at) => (line.text.trim() === "" ? { ...line, text: matter[at] ?? "" } : line))
  const title = all.find(({ heading }) => heading?.depth === 1)
  const body = all.filter((line) => !line.fenced && line !== title)
  const named = ["title", "description", "name"]
    .map((field) => fieldOf(frontMatter, field))
    .find((value) => typeof value === "string")
  const [heading, born] = [title?.heading?.text ?? named ?? withoutExtension(nameOf(path)), dateIn(nameOf(path))]
  const isOne =
    sections.length === 0
      ? body.some((line) => !line.heading && line.text.trim() !== "") &&
        !body.some((line) => line.row && startsWithDate(line.text))
      : named !== undefined ||
        (born ?? dateIn(heading)) !== undefined ||
        hasOwnFields(body.filter(({ number }) => number < (sections[0]?.line ?? 0)))
  if (!isOne) return undefined
  const entry = entryOf({ line: title?.number ?? 1, heading, body }, { path, template, lines: all })
  return { ...entry, date: entry.date ?? born }
}
