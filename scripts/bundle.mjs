// Both bundles sit two folders below the package root, as services/files/package.ts does.
import { readFileSync, rmSync } from "node:fs"
import { build } from "esbuild"

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"))
const shared = { bundle: true, splitting: true, format: "esm", platform: "node", target: "node20", logLevel: "warning" }

/** What every run loads is bundled, for a quick start. The native parser and the lazy imports stay packages. */
const INLINED =
  /^(effect|@effect\/.*|picomatch|github-slugger|yaml|smol-toml|htmlparser2|jsonc-parser|fastest-levenshtein)$/

for (const folder of ["dist/cli", "dist/lib"]) rmSync(folder, { recursive: true, force: true })

await Promise.all([
  build({
    ...shared,
    entryPoints: ["src/bin.ts"],
    outdir: "dist/cli",
    minify: !process.env.READABLE,
    mainFields: ["module", "main"],
    external: Object.keys(dependencies).filter((name) => !INLINED.test(name)),
    // The inlined CommonJS packages call require() for Node's own modules.
    banner: {
      js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
    },
  }),
  build({ ...shared, entryPoints: ["src/index.ts"], outdir: "dist/lib", packages: "external" }),
])
