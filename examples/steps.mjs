// Runs the steps with a check of our own, and a Files service that writes nothing. Usage: node steps.mjs [DIRECTORY]
import { CHECKS, Files, findingsOf, Live, Steps } from "dochygiene"
import { Effect, Layer } from "effect"

/** @type {import("dochygiene").Check<import("dochygiene").Survey>} */
const untitled = {
  id: "untitled",
  category: "stale",
  severity: "warning",
  class: "advisory",
  commands: ["check"],
  claim: "Every living document has a heading.",
  run: ({ living }) =>
    Effect.succeed({
      findings: living
        .filter(({ facts }) => facts.headings.length === 0)
        .map(({ path }) => ({ path, message: "has no heading" })),
      detail: `${living.length} documents`,
    }),
}
const checks = [...CHECKS, untitled]

/** The real service, except that what it is asked to write ends up in this map. */
const written = new Map()
const FilesInMemory = Layer.function(Files, Files, (files) => ({
  ...files,
  write: (path, content) => Effect.sync(() => void written.set(path, content)),
}))

const program = Effect.gen(function* () {
  const loaded = yield* Steps.load(checks)
  const scanned = yield* Steps.scan(loaded, { checks })
  const proposals = yield* Steps.classify(scanned)
  const report = yield* Steps.validate(yield* Steps.finalize(proposals))
  yield* Steps.write(report)
  return report
})

const services = Layer.provideMerge(FilesInMemory, Live(process.argv[2] ?? "."))
const report = await Effect.runPromise(Effect.provide(program, services))

for (const { check, path, message } of findingsOf(report)) console.log(`${check}: ${path} ${message}`)
console.log(`Kept in memory: ${[...written.keys()].join(", ")}`)
