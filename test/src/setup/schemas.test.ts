import { existsSync, readFileSync } from "node:fs"
import { Ajv } from "ajv"
import { expect, it } from "vitest"
import { shipped } from "../../../services/files/package.js"
import { jsonSchemas } from "../../../src/setup/schemas.js"
import { expiring, Repo, rules } from "../../support/repo.js"
import { scenario } from "../../support/scenario.js"

const read = (name) => JSON.parse(readFileSync(shipped(name), "utf8"))
const validator = (name) => new Ajv({ strictTuples: false }).compile(jsonSchemas()[`${name}.schema.json`] as object)

it.each(Object.entries(jsonSchemas()))("schemas/%s is current; `vitest run schemas -u` writes it", (name, schema) => {
  const [file, fresh] = [`schemas/${name}`, `${JSON.stringify(schema, null, 2)}\n`]
  // The formatter may lay it out differently.
  const same = existsSync(shipped(file)) && JSON.stringify(read(file)) === JSON.stringify(schema)
  return expect(same ? readFileSync(shipped(file), "utf8") : fresh).toMatchFileSnapshot(shipped(file))
})

it("the rulebook's schema takes the shipped rules, and no misspelt field", () => {
  const valid = validator("rulebook")
  expect(valid(read("rulebook.json"))).toBe(true)
  expect(valid({ schema_version: 1, rules: [{ glob: "a", lifetme: "keep" }] })).toBe(false)
})

it("the settings' schema requires nothing, and knows the checks", () => {
  const valid = validator("settings")
  expect([{}, { checks: { orphan: "off", mine: "error" }, docs: "doc" }].map((each) => valid(each))).toEqual([
    true,
    true,
  ])
  expect([{ checks: { orphan: "loud" } }, { model: "x" }].map((each) => valid(each))).toEqual([false, false])
  expect(JSON.stringify(jsonSchemas()["settings.schema.json"])).toContain('"broken-link"')
})

scenario("a real report and a real baseline fit their schemas", function* () {
  const repo = new Repo({ ...rules(expiring("runs/*/")), "runs/a/log.txt": "", "a.md": "[x](A.md) [y](gone.md)\n" })
  yield* repo.check()
  const report = JSON.parse(repo.read(".cc-os/dochygiene/report.json"))
  const valid = validator("report")
  expect([valid(report), valid({ ...report, later: 1 }), valid({ ...report, head: 1 })]).toEqual([true, true, false])
  yield* repo.check({ baseline: "update" })
  expect(validator("baseline")(JSON.parse(repo.read(".dochygiene-baseline.json")))).toBe(true)
})
