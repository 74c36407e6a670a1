import { expect } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { applyReorg } from "../../../src/docs/reorg/apply.js"
import { discover } from "../../../src/docs/reorg/discover.js"
import { reorg } from "../../../src/docs/reorg/reorg.js"
import { Repo } from "../../support/repo.js"
import { scenario } from "../../support/scenario.js"
import { warningsInto } from "../../support/warnings.js"

scenario("a plan says which folders it would flatten, and a choice to keep them lasts", function* () {
  const paths = ["docs/api/a.md", "docs/api/b.md", "docs/guides/deep/c.md", "docs/loose.md", "docs/solo/README.md"]
  const [repo, said] = [new Repo(Object.fromEntries(paths.map((path) => [path, `# ${path}\n`]))), []]
  const { warning } = yield* repo.run(discover())
  expect(warning).toMatch(
    /3 documents out of 2 folders .*: docs\/api\/, docs\/guides\/deep\/\..* discover --keep-folders$/,
  )
  yield* repo.run(warningsInto(said)(applyReorg({ approve: true, dryRun: true })))
  expect((yield* repo.run(discover({ root: "docs/guides" }))).warning).toContain("discover docs/guides --keep-folders")

  const kept = yield* repo.run(discover({ keepFolders: true }))
  expect([kept.rows.map(({ file }) => file), kept.warning]).toEqual([["docs/loose.md"], undefined])
  repo.commit({ "docs/later.md": "# Later\n" })
  const { applied } = yield* repo.run(warningsInto(said)(reorg({ approve: true }, Effect.succeed(false))))
  expect(applied.filter(({ to }) => to).map(({ path }) => path)).toEqual(["docs/later.md", "docs/loose.md"])
  expect(said).toEqual([warning])
})
