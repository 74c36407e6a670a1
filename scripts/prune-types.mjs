// tsc declares every module that the library imports. Its users need only those that its declarations import.
import { readdirSync, readFileSync, rmSync } from "node:fs"
import { dirname, join } from "node:path"

const needed = new Set([join("dist/types/src/index.d.ts")])
for (const file of needed)
  for (const [, path] of readFileSync(file, "utf8").matchAll(/"(\.[^"]*)\.js"/g))
    needed.add(join(dirname(file), `${path}.d.ts`))

for (const name of readdirSync("dist/types", { recursive: true, encoding: "utf8" }))
  if (name.endsWith(".d.ts") && !needed.has(join("dist/types", name))) rmSync(join("dist/types", name))
