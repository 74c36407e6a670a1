import { expect } from "@effect/vitest"
import { scenario } from "../../../support/scenario.js"
import { audit, DRIFT, entries, entry, found, LEARNINGS } from "../support.js"

scenario("pairs opposite rules on one subject, with both quotes", function* () {
  const files = {
    "CLAUDE.md":
      "# Rules\nAlways use `pnpm`, never `npm`.\n<!--\nAlways use `hidden`.\n-->\n~~Always use `struck`.~~\n",
    [LEARNINGS]: entries({
      rule: "Don’t run `pnpm` in CI.",
      first: "`moment` is large. Avoid it.",
      second: "Prefer `moment` over `dayjs`.",
      agrees: "Never run `npm`; use `pnpm`. Never use `dayjs`, `hidden` or `struck`.",
      itself: "Always call `open()`.\nNever call `open()` twice.",
      history: "Always run `npm`.\nStatus: SUPERSEDED",
      folder: "Always edit `apps/web`.",
      "same folder": "Never edit `apps/web`.",
    }),
    [DRIFT]: entry("drift", "The code must use `npm` here."),
  }
  const show = ({ severity, verdict, quotes }) => [severity, verdict, ...quotes.map(({ text }) => text)]
  expect(yield* found("contradiction", files, show)).toEqual({
    rule: ["error", "judge", "Don’t run `pnpm` in CI.", "Always use `pnpm`, never `npm`."],
    first: ["warning", "judge", "`moment` is large. Avoid it.", "Prefer `moment` over `dayjs`."],
  })
})

scenario("lists 50 pairs, and says how many remain", function* () {
  const many = Array.from({ length: 60 }, (_, at) => entry(`lesson ${at}`, "Never use `eval`."))
  const report = yield* audit({ "AGENTS.md": "Always use `eval`.", [LEARNINGS]: many.join("") }, { classes: [3] })
  expect([report.findings.length, report.coverage[2].detail]).toEqual([50, expect.stringContaining("10 weaker pairs")])
})
