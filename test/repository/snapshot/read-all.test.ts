import { availableParallelism } from "node:os"
import { Effect } from "effect"
import { expect, it } from "vitest"
import { Markdown } from "../../../services/markdown/markdown.js"
import { runCheck } from "../../../src/hygiene/run-check.js"
import { Repo } from "../../support/repo.js"

const long = (n) =>
  `---\ntitle: Page ${n}\n---\n${`## Part\n\n[on](${n + 1}.md#part-${n}) ${"word ".repeat(900)}\n\n`.repeat(12)}`

it.skipIf(availableParallelism() < 2)("a second thread, working or failing, changes no answer", async () => {
  const repo = new Repo(Object.fromEntries(Array.from({ length: 120 }, (_, n) => [`${n}.md`, long(n)])))
  let answered = 0
  const reportWith = (wrap) =>
    Effect.runPromise(
      repo.run(
        Effect.updateService(runCheck(), Markdown, ({ parser, aside }) => ({
          parser,
          aside: wrap && Effect.map(aside, wrap),
        })),
      ),
    ).then(JSON.stringify)
  const counting = (parse) => (texts) => parse(texts).then((parsed) => ((answered += parsed.length), parsed))
  const alone = await reportWith(undefined)
  expect(await reportWith(counting)).toBe(alone)
  expect(answered).toBeGreaterThan(0)
  expect(await reportWith(() => () => Promise.resolve(undefined))).toBe(alone)
})
