import * as Effect from "effect/Effect"
import { applyTool, checkTool, explainTool, previewTool, serve } from "../../mcp/index.js"
import { command } from "../command.js"

const TOOLS = [checkTool, explainTool, previewTool, applyTool]

export default command({
  description: `Serves this repository to a coding agent over the Model Context Protocol, on stdin and stdout, until stdin ends.\nIts tools: ${TOOLS.map(({ name }) => name).join(", ")}.`,
  examples: ["mcp"],
  flags: {},
  formats: ["text", "json"],
  run: () =>
    Effect.gen(function* () {
      if (process.stdin.isTTY) yield* Effect.logInfo("Waiting for an MCP client on stdin. Ctrl-D ends it.")
      yield* serve(TOOLS, process.stdin, process.stdout)
      return { text: "" }
    }),
})
