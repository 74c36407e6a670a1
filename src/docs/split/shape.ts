/** What can be measured of a document before anybody reads it: the shape of its headings, and the cost of its pages. */
import { byText } from "../../../base/paths.js"
import type { Labels } from "../formats.js"
import { type Outline, type Range, type Section, sizeOf } from "../outline.js"

export interface Shape {
  readonly file: string
  readonly totalLines: number
  readonly totalSections: number
  readonly groups: ReadonlyArray<{
    readonly key: string
    readonly sections: number
    readonly lines: number
    readonly pct: number
  }>
}

/** In US dollars: docs-builder's fit for a mid-tier model. */
export const costOf = (pages: number, lines: number): number => Math.round(8.3 * pages + 0.02 * lines) / 100

export const linesIn = (sections: ReadonlyArray<Range>): number =>
  sections.reduce((sum, section) => sum + sizeOf(section), 0)

/** The words up to the first that has a digit, with `#` for each number. */
const shapeKeyOf = ({ written }: Section): string => (/^\D*\d\S*/.exec(written)?.[0] ?? written).replace(/\d+/g, "#")

const grouped = (
  sections: ReadonlyArray<Section>,
  keyOf: (section: Section) => string,
): Map<string, Array<Section>> => {
  const groups = new Map(sections.map((section) => [keyOf(section), new Array<Section>()]))
  for (const section of sections) groups.get(keyOf(section))?.push(section)
  return groups
}

const groupsOf = ({ sections }: Outline): Map<string, Array<Section>> => {
  const alike = grouped(sections, shapeKeyOf)
  return grouped(sections, (section) => (alike.get(shapeKeyOf(section))?.length === 1 ? "other" : shapeKeyOf(section)))
}

export const shapeOf = (outline: Outline): Shape => ({
  file: outline.path,
  totalLines: outline.lines.length,
  totalSections: outline.sections.length,
  groups: [...groupsOf(outline)]
    .map(([key, held]) => {
      const lines = linesIn(held)
      return { key, sections: held.length, lines, pct: Math.round((1000 * lines) / outline.lines.length) / 10 }
    })
    .sort((a, b) => b.lines - a.lines || byText(a.key, b.key)),
})

/** A start for somebody with no model: a theme for each shape or, with only one, for each heading. The first is core. */
export const labelsByShape = (outline: Outline): Labels => {
  const shapes = [...groupsOf(outline)].map(([key, held]) => [key.replaceAll("#", "N"), held] as const)
  const groups =
    shapes.length > 1 ? shapes : [...grouped(outline.sections, ({ heading }) => heading.text.trim() || "Untitled")]
  const themeOf = new Map(groups.flatMap(([name, held]) => held.map((section) => [section, name])))
  return {
    themes: groups.map(([name], at) => ({ name, gloss: "", core: at === 0 })),
    labels: outline.sections.map((section) => ({ key: section.key, theme: themeOf.get(section) ?? "" })),
  }
}
