import { expect } from "@effect/vitest"
import { page, Repo } from "../../../support/repo.js"
import { places } from "../../../support/report.js"
import { scenario } from "../../../support/scenario.js"

const TEXT = `${page("Boat")}Row gently.\n`
const pair = (folder) => ({ [`${folder}/AGENTS.md`]: TEXT, [`${folder}/CLAUDE.md`]: TEXT })

scenario("stands on the copy that was left behind, and not where they parted on purpose", function* () {
  const repo = new Repo({ ...pair("one"), ...pair("both"), ...pair("pointer"), ...pair("same") }).commit({
    "one/AGENTS.md": `${TEXT}Bail often.\n`,
    "both/AGENTS.md": `${TEXT}For one.\n`,
    "both/CLAUDE.md": `${TEXT}For the other.\n`,
    "pointer/CLAUDE.md": "@AGENTS.md\n",
  })
  expect(places(yield* repo.check(), "drifted-copy")).toEqual(["one/CLAUDE.md one/AGENTS.md"])
})
