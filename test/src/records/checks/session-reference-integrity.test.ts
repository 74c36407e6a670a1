import { createHash } from "node:crypto"
import { realpathSync } from "node:fs"
import { expect } from "@effect/vitest"
import { closed, STATE, sessionOn, verdictOf } from "../../../support/records.js"
import { Repo } from "../../../support/repo.js"
import { scenario } from "../../../support/scenario.js"

const CHECK = "session-reference-integrity"

const naming = (...names) => `handovers:\n${names.map((name) => `  - "${STATE}/handovers/${name}"\n`).join("")}`

scenario("names the record and what it misses, but not for another checkout or an archived file", function* () {
  const repo = new Repo({ ".gitignore": ".ai/local/\n" })
  const here = createHash("sha256").update(realpathSync(repo.dir)).digest("hex").slice(0, 16)
  repo.write({
    ...closed(1, `worktree_id: ${here}\n${naming("there.md", "gone.md", "old.md")}`),
    ...closed(2, `worktree_id: 0123456789012345\n${naming("gone.md")}`),
    ...closed(3, "checkpoints: [../repo/.gitignore]\n"),
    [`${STATE}/handovers/there.md`]: "",
    [`${STATE}/handovers/archive/old.md`]: "",
  })
  expect(yield* verdictOf(repo, CHECK)).toEqual({
    status: "checked",
    found: [
      `${sessionOn(1)}:11 names the handover ${STATE}/handovers/gone.md, which does not exist`,
      `${sessionOn(3)}:8 names the checkpoint ../repo/.gitignore, which does not exist`,
    ],
  })
})

scenario("is blocked by a record that it cannot read", function* () {
  expect(yield* verdictOf(new Repo({ [sessionOn(1)]: "" }), CHECK)).toEqual({ status: "blocked", found: [] })
})
