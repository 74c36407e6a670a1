import { expect } from "@effect/vitest"
import { page, Repo } from "../../support/repo.js"
import { scenario } from "../../support/scenario.js"

scenario("an edit says whether it repairs links or names", function* () {
  const [name, link] = ["Set `OAR_LENGTH`.\n", "[a](a.md)\n"]
  const code = (variable) => ({ "src/a.js": `export const length = process.env.${variable}\n` })
  const documents = { "a.md": page("A"), "both.md": name + link + link, "link.md": link, "name.md": name }
  const repo = new Repo({ ...code("OAR_LENGTH"), ...documents })
  const { entries } = yield* repo.commit({ ...code("OAR_SIZE"), "a.md": null, "b.md": page("A") }).check()
  expect(Object.fromEntries(entries.map(({ path, op }) => [path, op]))).toEqual({
    "both.md": "repair 2 links and 1 name",
    "link.md": "repair 1 link",
    "name.md": "repair 1 name",
  })
})
