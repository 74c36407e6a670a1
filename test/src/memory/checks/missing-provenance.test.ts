import { expect } from "@effect/vitest"
import { scenario } from "../../../support/scenario.js"
import { CODE, entries, found, LEARNINGS } from "../support.js"

scenario("wants a real date and a real source of each open entry", function* () {
  const files = {
    ...CODE,
    [LEARNINGS]: [
      entries({
        user: "Said by the user, 2020-05-01.",
        request: "From PR #12.",
        commit: "See commit 1a2b3c4.",
        address: "https://example.com/thread",
        cited: "`src/a.ts`",
        listed: "Source:\n- the stand-up",
        closed: "Status: DISCARDED",
        empty: "Source:\nStatus: RAW",
        lookalikes: "The project prefers to commit often; the issue is `res.json`.",
      }),
      "### 2020-05 — month\nSource: review\n",
      "### 3 May 2020, spelled\nSource: review\n",
      "### undated\nSource: review\n",
      "### 2020-02-30 — impossible\nSource: review\nStatus: READY\n",
      "### 01/02/2020 — ambiguous\nSource: review\n",
    ].join(""),
  }
  expect(yield* found("missing-provenance", files, ({ severity, message }) => `${severity}: ${message}`)).toEqual({
    empty: "warning: has no source",
    lookalikes: "warning: has no source",
    undated: "info: has no date",
    impossible: "info: has no date: 2020-02-30 is not a day of the calendar",
    ambiguous: "info: has no date: 01/02/2020 does not say which part is the month",
  })
})
