import * as Effect from "effect/Effect"
import { search } from "../../docs/search.js"
import {
  applyTool,
  cached,
  checkTool,
  explainTool,
  fixTool,
  memoryTool,
  mvTool,
  previewTool,
  rmTool,
  searchTool,
  serve,
} from "../../mcp/index.js"
import { memory } from "../../memory/memory.js"
import { command } from "../command.js"

const SCANNING = [checkTool, explainTool]
const OTHERS = [searchTool(search), memoryTool(memory), previewTool, applyTool, fixTool, mvTool, rmTool]

export default command({
  description: `Serves this repository to a coding agent over the Model Context Protocol, on stdin and stdout, until stdin ends.\nIts tools: ${[...SCANNING, ...OTHERS].map(({ name }) => name).join(", ")}.`,
  examples: ["mcp"],
  flags: {},
  formats: ["text", "json"],
  run: ({ flags }) =>
    Effect.gen(function* () {
      if (process.stdin.isTTY) yield* Effect.logInfo("Waiting for an MCP client on stdin. Ctrl-D ends it.")
      const uncached = "no-cache" in flags && flags["no-cache"] === true
      yield* serve([...(uncached ? SCANNING : SCANNING.map(cached)), ...OTHERS], process.stdin, process.stdout)
      return { text: "" }
    }),
})
