import { counted, printable } from "../base/wording.js"
import { byId, element } from "./dom.js"
import { outline, paint } from "./paint.js"
import { type Box, boxesAt, layOut, type Place, trailOf } from "./tree.js"

const HINT = "Area is lines. Open a folder or a document to narrow the lists: click, or arrow keys, Enter and Escape."

const STEPS: Readonly<Record<string, number>> = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  End: Number.POSITIVE_INFINITY,
  Home: Number.NEGATIVE_INFINITY,
}

const captionOf = ({ path, tile, lines, tiles }: Place): string =>
  tile
    ? `${path}: ${counted(lines, "line")}, ${tile.state ?? "no rule"}`
    : `${path}/: ${counted(lines, "line")} in ${counted(tiles, "item")}`

/** Draws the treemap, and tells `onOpen` the path of each place that is opened, starting with the root. */
export const showMap = (root: Place, broken: ReadonlySet<string>, onOpen: (path: string) => void): void => {
  const canvas = byId<HTMLCanvasElement>("tiles")
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D
  let opened = root
  let cursor: Place | undefined
  let map: Box | undefined

  const describe = (place = cursor): void => {
    byId("caption").textContent = place ? printable(captionOf(place)) : HINT
  }
  const repaint = (): void => {
    if (!map) return
    // Giving a canvas its size also clears it.
    canvas.width = map.x1 * devicePixelRatio
    canvas.height = map.y1 * devicePixelRatio
    pen.scale(devicePixelRatio, devicePixelRatio)
    paint(pen, map, broken)
    const current = map.children?.find(({ data }) => data === cursor)
    if (current) outline(pen, current)
    describe()
  }
  const redraw = (): void => {
    map = layOut((opened.tile && opened.parent) || opened, canvas.clientWidth, canvas.clientHeight)
    repaint()
  }
  const crumbOf = (place: Place): HTMLElement => {
    const crumb = element("button", "", place.name)
    if (place === opened) crumb.ariaCurrent = "location"
    crumb.addEventListener("click", () => {
      open(place)
      canvas.focus()
    })
    return crumb
  }
  const open = (place: Place): void => {
    cursor = place.tile ? place : trailOf(opened).find(({ parent }) => parent === place)
    opened = place
    byId("trail").replaceChildren(
      ...trailOf(place)
        .flatMap((step) => [" / ", crumbOf(step)])
        .slice(1),
    )
    redraw()
    onOpen(place.path)
  }

  const under = ({ offsetX, offsetY }: MouseEvent): Array<Place> =>
    map ? boxesAt(map, offsetX, offsetY).map(({ data }) => data) : []
  canvas.addEventListener("pointermove", (event) => describe(under(event).at(-1)))
  canvas.addEventListener("pointerleave", () => describe())
  canvas.addEventListener("click", (event) => open(under(event)[0] ?? opened))
  canvas.addEventListener("keydown", (event) => {
    const step = STEPS[event.key]
    const places = map?.children?.map(({ data }) => data) ?? []
    if (event.altKey || event.ctrlKey || event.metaKey) return
    if (step !== undefined) {
      const at = (cursor ? places.indexOf(cursor) : -1) + step
      cursor = places[Math.max(0, Math.min(at, places.length - 1))]
      repaint()
    } else if (event.key === "Enter" || event.key === " ") open(cursor ?? places[0] ?? opened)
    else if (event.key === "Escape" || event.key === "Backspace") open(opened.parent ?? root)
    else return
    event.preventDefault()
  })
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint)
  new ResizeObserver(() => {
    if (canvas.clientWidth !== map?.x1 || canvas.clientHeight !== map.y1) redraw()
  }).observe(canvas)
  open(root)
}
