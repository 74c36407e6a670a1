#!/usr/bin/env node
import * as NodeRuntime from "@effect/platform-node/NodeRuntime"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import { StderrLog } from "./cli/log.js"
import { main } from "./cli/main.js"

const INTERRUPTED = 130

// `print` reports a failed write itself.
process.stdout.on("error", () => {})

NodeRuntime.runMain(Effect.provide(main(process.argv.slice(2)), StderrLog), {
  disablePrettyLogger: true,
  // Exiting at once would cut off output that a pipe has not taken yet.
  teardown: (exit, onExit) =>
    process.stdout.write("", () => {
      process.exitCode = Exit.isSuccess(exit) ? Number(exit.value) : INTERRUPTED
      onExit(process.exitCode)
    }),
})
