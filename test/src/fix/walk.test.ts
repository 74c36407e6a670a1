import { expect } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { Prompt } from "../../../services/prompt/prompt.js"
import { fix } from "../../../src/fix/fix.js"
import { Repo } from "../../support/repo.js"
import { scenario } from "../../support/scenario.js"

const boat = () =>
  new Repo({
    "a.md": "[n](notes.md) [t](typed.md) [u](unlinked.md) [s](skipped.md) [l](later.md) [c](X/notes.md)\n",
    "d/b.md": "[n](../notes.md)\n",
    "x/notes.md": "",
    "y/notes.md": "## Use\n",
  })

/** Picks by label, and cancels when it has no answer left. */
const answering = (answers, asked: Array<string> = []) =>
  Effect.provideService(fix(), Prompt, {
    interactive: true,
    checklist: () => Effect.die("not asked"),
    choose: (message, choices) => {
      const answer = answers.shift()
      asked.push(message)
      return Effect.succeed(choices.find(({ label }) => label.startsWith(answer))?.value)
    },
    text: (message) => Effect.sync(() => (asked.push(message), answers.shift())),
  })

scenario("asks once for each dead target, and until a typed path exists", function* () {
  const [repo, asked] = [boat(), []]
  const answers = ["Yes", "y/notes.md", "Type", "no.md", "y/notes.md#no", "y/notes.md#use", "Unlink", "Skip", "Stop"]
  const { left } = yield* repo.run(answering(answers, asked))
  expect([repo.read("a.md"), repo.read("d/b.md"), left.length]).toEqual([
    "[n](y/notes.md) [t](y/notes.md#use) u [s](skipped.md) [l](later.md) [c](x/notes.md)\n",
    "[n](../y/notes.md)\n",
    2,
  ])
  expect([asked[1], asked[4]]).toEqual([
    '1/5 notes.md: no such file\n"n" in a.md:1, d/b.md:1',
    "no.md is not a file or folder that git lists. Path from the root (nothing goes back)",
  ])
})

scenario("changes nothing when cancelled", function* () {
  expect(yield* boat().refusal(answering(["Yes", "Unlink"]))).toBe("Cancelled. Nothing was changed.")
})
