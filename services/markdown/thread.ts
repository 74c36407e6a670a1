/** The program of a parsing thread. It is bundled by itself, as dist/packages/thread.cjs. */
import { parentPort } from "node:worker_threads"
import type { Text } from "./markdown.js"
import { parse } from "./parse.js"

// JSON is read several times as fast as a structured clone.
parentPort?.on("message", (texts: ReadonlyArray<Text>) =>
  parentPort?.postMessage(JSON.stringify(texts.map(([text, dialect]) => parse(text, dialect)))),
)
