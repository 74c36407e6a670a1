import { expect } from "@effect/vitest"
import { Repo } from "../../../support/repo.js"
import { places } from "../../../support/report.js"
import { scenario } from "../../../support/scenario.js"

scenario("notes a document whose code has moved on without it", function* () {
  const repo = new Repo({
    "src/a.ts": "0",
    "src/b.ts": "0",
    "old.md": "`src/a.ts`",
    "calm.md": "[b](src/b.ts)",
    "revised.md": "`src/a.ts`",
  })
  for (let n = 1; n <= 10; n++)
    repo.commit({ "src/a.ts": "x".repeat(n + 1), ...(n === 5 ? { "revised.md": "See `src/a.ts`" } : {}) })
  expect(places(yield* repo.check(), "code-drift")).toEqual(["old.md"])
})
