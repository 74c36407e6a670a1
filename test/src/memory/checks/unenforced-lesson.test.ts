import { expect } from "@effect/vitest"
import { scenario } from "../../../support/scenario.js"
import { entries, found, LEARNINGS } from "../support.js"

scenario("reports a ban or a demand that no linter, hook, workflow or test names", function* () {
  const files = {
    "package.json": '{ "dependencies": { "axios": "1", "moment": "1" } }',
    "pyproject.toml": '[project]\ndependencies = ["requests"]\n[tool.ruff.lint]\nbanned = ["pickle"]\n',
    "eslint.config.js": 'export default ["moment", "axioslike"]',
    "src/db.spec.ts": "expect(em.flush).not.toHaveBeenCalled()",
    "test/notes.md": "axios",
    [LEARNINGS]: entries({
      npm: "Never import `axios`; use `client`.",
      python: "Do not use `requests` or `pickle`.",
      call: "Never call `fetchAll()`.",
      setting: "Always set `lock_timeout`.",
      linted: "Never import `moment`.",
      tested: "Always call `em.flush()`.",
      taste: "Prefer `zod`.",
      files: "Never edit `src/a.ts`, `docs/guide` or `LOUD`.",
    }),
  }
  expect(
    yield* found("unenforced-lesson", files, ({ verdict, message }) => `${verdict} ${message.split("names ")[1]}`),
  ).toEqual({
    npm: "candidate axios",
    python: "candidate requests",
    call: "candidate fetchAll()",
    setting: "unconfirmed lock_timeout",
  })
})
