import { printable } from "../base/wording.js"
import type { Shade } from "../src/reporters/html/page-data.js"
import { type Box, isTitled, TITLE_HEIGHT } from "./tree.js"

export const SHADES: Readonly<Record<Shade, string>> = {
  proven: "finished, by a rule",
  offered: "looks finished",
  waiting: "not due yet",
  kept: "kept",
  free: "other",
}

const colour = (name: string): string => getComputedStyle(document.body).getPropertyValue(`--${name}`)

const label = (pen: CanvasRenderingContext2D, { x0, x1, y0 }: Box, name: string): void => {
  const letters = Array.from(printable(name))
  let text = letters.join("")
  while (pen.measureText(text).width > x1 - x0 - 7 && letters.pop()) text = `${letters.join("")}…`
  pen.fillText(text, x0 + 4, y0 + 13)
}

/** A canvas, because tens of thousands of elements would make every layout slow. */
export const paint = (pen: CanvasRenderingContext2D, map: Box, broken: ReadonlySet<string>): void => {
  const boxes = map.descendants()
  for (const shade of Object.keys(SHADES)) {
    pen.fillStyle = colour(shade)
    for (const { data, x0, x1, y0, y1 } of boxes) {
      if (data.tile?.shade !== shade) continue
      // The gap shrinks with the tile, so that a crowd of small ones keeps its colour.
      const gap = Math.min(1, (x1 - x0) / 8, (y1 - y0) / 8)
      pen.fillRect(x0, y0, x1 - x0 - gap, y1 - y0 - gap)
    }
  }
  pen.fillStyle = colour("error")
  for (const { x0, x1, y0, y1 } of boxes.filter(({ data }) => broken.has(data.path))) {
    const inset = Math.min(8, (x1 - x0) / 2, (y1 - y0) / 2)
    pen.beginPath()
    pen.arc(x1 - inset, y1 - inset, Math.max(1.5, inset / 2), 0, 2 * Math.PI)
    pen.fill()
  }
  pen.fillStyle = colour("ink")
  pen.font = "11px system-ui, sans-serif"
  for (const box of boxes)
    if (box.data.tile && box.x1 - box.x0 > 52 && box.y1 - box.y0 > TITLE_HEIGHT) label(pen, box, box.data.name)
  pen.font = "600 12px system-ui, sans-serif"
  for (const box of boxes.filter(isTitled)) label(pen, box, `${box.data.name}/`)
}
