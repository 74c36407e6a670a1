import { expect } from "@effect/vitest"
import { afterEach, vi } from "vitest"
import { verdictOf } from "../../../support/records.js"
import { Repo } from "../../../support/repo.js"
import { scenario } from "../../../support/scenario.js"

const CHECK = "model-setting"

afterEach(() => void vi.unstubAllEnvs())

scenario("says which variable cannot work and why, without calling a model", function* () {
  const repo = new Repo({ "answers.jsonl": "" })
  expect(yield* verdictOf(repo, CHECK)).toEqual({ status: "n/a", found: [] })
  vi.stubEnv("ANTHROPIC_API_KEY", "")
  vi.stubEnv("DOCHYGIENE_MODEL", "anthropic:some-model")
  vi.stubEnv("DOCHYGIENE_MODEL_CHEAP", "replay:answers.jsonl")
  vi.stubEnv("DOCHYGIENE_MODEL_MID", "replay:gone.jsonl")
  vi.stubEnv("DOCHYGIENE_MODEL_STRONG", "command:touch called")
  expect((yield* verdictOf(repo, CHECK)).found).toEqual([
    ". DOCHYGIENE_MODEL cannot work. ANTHROPIC_API_KEY is not set.",
    ". DOCHYGIENE_MODEL_MID cannot work. There is no recording at gone.jsonl.",
  ])
  expect(repo.exists("called")).toBe(false)
})
