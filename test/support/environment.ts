// Keeps the developer's own git settings and rulebook out of every test.
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { afterAll } from "vitest"

const home = realpathSync(mkdtempSync(join(tmpdir(), "dochygiene-test-")))
writeFileSync(join(home, "gitconfig"), "[user]\nname = Test\nemail = test@example.com\n[gc]\nauto = 0\n")

for (const name of Object.keys(process.env))
  if (/^(GIT_|DOCHYGIENE_|XDG_|EMAIL$|ANTHROPIC_|OPENAI_)/.test(name)) delete process.env[name]
Object.assign(process.env, { HOME: home, GIT_CONFIG_GLOBAL: join(home, "gitconfig"), GIT_CONFIG_NOSYSTEM: "1" })

afterAll(() => rmSync(home, { recursive: true, force: true }))
