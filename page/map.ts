import { printable } from "../base/wording.js"
import { addressOf } from "./address.js"
import { byId } from "./dom.js"
import { paint } from "./paint.js"
import { sizeOf } from "./places.js"
import { type Box, boxesAt, layOut, type Place, slashOf, trailOf } from "./tree.js"

const HINT = "Area is lines. Open a folder or a document to narrow the page: click, or arrow keys, Enter and Escape."

const STEPS: Readonly<Record<string, number>> = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  End: Number.POSITIVE_INFINITY,
  Home: Number.NEGATIVE_INFINITY,
}

/** The least width and height that can be aimed at. A smaller tile stands for the folder around it. */
const smallest = (): number => (matchMedia("(pointer: coarse)").matches ? 40 : 6)

/** The treemap. What it returns draws the place that is open. */
export const treeMap = (root: Place, broken: ReadonlySet<string>): ((place: Place) => void) => {
  const [canvas, outline] = [byId<HTMLCanvasElement>("tiles"), byId("outline")]
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D
  let opened = root
  let cursor: Place | undefined
  let pointer: MouseEvent | undefined
  let map: Box | undefined

  const under = ({ clientX, clientY }: MouseEvent): Box | undefined => {
    const { left, top } = canvas.getBoundingClientRect()
    // A click gives whole pixels where a move gives fractions, and both must find the same tile.
    const boxes = map ? boxesAt(map, Math.floor(clientX) - left, Math.floor(clientY) - top) : []
    return boxes.findLast(({ x0, x1, y0, y1 }) => Math.min(x1 - x0, y1 - y0) >= smallest()) ?? boxes[0]
  }
  /** What is outlined and named is what a click or Enter opens. */
  const aim = (): Box | undefined => (pointer && under(pointer)) ?? map?.children?.find(({ data }) => data === cursor)
  const describe = (): void => {
    const box = aim()
    const caption = box ? printable(`${box.data.path}${slashOf(box.data)}: ${sizeOf(box.data)}`) : HINT
    // A screen reader speaks each change.
    if (byId("caption").textContent !== caption) byId("caption").textContent = caption
    outline.hidden = !box
    if (!box) return
    const { x0, x1, y0, y1 } = box
    Object.assign(outline.style, { left: `${x0}px`, top: `${y0}px`, width: `${x1 - x0}px`, height: `${y1 - y0}px` })
  }
  const redraw = (): void => {
    const { clientWidth, clientHeight } = canvas
    map = clientWidth > 0 ? layOut((opened.tile && opened.parent) || opened, clientWidth, clientHeight) : undefined
    if (!map) return
    // Giving a canvas its size also clears it.
    canvas.width = clientWidth * devicePixelRatio
    canvas.height = clientHeight * devicePixelRatio
    pen.scale(devicePixelRatio, devicePixelRatio)
    paint(pen, map, broken)
    describe()
  }
  const open = (place: Place | undefined): void => {
    if (place) location.hash = addressOf(place.path)
  }
  const pointAt = (event?: MouseEvent): void => {
    pointer = event
    describe()
  }

  canvas.addEventListener("pointermove", pointAt)
  canvas.addEventListener("pointerleave", () => pointAt())
  canvas.addEventListener("click", (event) => open(under(event)?.data))
  canvas.addEventListener("keydown", (event) => {
    const step = STEPS[event.key]
    const places = map?.children?.map(({ data }) => data) ?? []
    if (event.altKey || event.ctrlKey || event.metaKey) return
    if (step !== undefined) {
      const at = (cursor ? places.indexOf(cursor) : -1) + step
      cursor = places[Math.max(0, Math.min(at, places.length - 1))]
    } else if (event.key === "Enter" || event.key === " ") open(aim()?.data ?? places[0])
    else if (event.key === "Escape" || event.key === "Backspace") open(opened.parent)
    else return
    pointAt()
    event.preventDefault()
  })
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw)
  new ResizeObserver(() => {
    if (canvas.clientWidth !== map?.x1 || canvas.clientHeight !== map.y1) redraw()
  }).observe(canvas)
  return (place) => {
    cursor = place.tile ? place : trailOf(opened).find(({ parent }) => parent === place)
    opened = place
    redraw()
  }
}
