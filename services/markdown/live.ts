import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Markdown } from "./markdown.js"

export const MarkdownLive: Layer.Layer<Markdown> = Layer.succeed(Markdown, {
  parser: Effect.promise(async () => (await import("./parse.js")).parse),
  aside: Effect.flatMap(
    Effect.promise(() => import("./aside.js")),
    ({ aside }) => aside,
  ),
})
