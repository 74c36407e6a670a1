// Both bundles sit two folders below the package root, as services/files/package.ts does.
import { createHash } from "node:crypto"
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { build } from "esbuild"

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"))

/** Marks the cache, so that no build trusts what another one worked out. */
const buildId = createHash("sha1").update(readFileSync("package.json"))
for (const folder of ["base", "services", "repository", "steps"]) {
  const sources = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".ts"))
  for (const name of sources.sort()) buildId.update(readFileSync(`${folder}/${name}`))
}

const shared = {
  // require() is how the parsers load on first use, and how inlined CommonJS packages reach Node's own modules.
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
  define: { BUILD_ID: JSON.stringify(buildId.digest("hex")) },
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  logLevel: "warning",
}

/** What every run loads is bundled, for a quick start. The native parser and the lazy imports stay packages. */
const INLINED =
  /^(effect|@effect\/.*|picomatch|github-slugger|yaml|smol-toml|htmlparser2|jsonc-parser|fastest-levenshtein)$/

/**
 * These run in hooks and prompts, so each gets a bundle with no other command in it. One that is shared by all comes in
 * dozens of chunks, which hold every function of Effect that any command uses.
 */
const OWN_BUNDLE = ["check", "status", "memory", "doctor"]

const LAUNCHER = `#!/usr/bin/env node
const command = process.argv[2] ?? "check"
await import(\`./main-\${${JSON.stringify(OWN_BUNDLE)}.includes(command) ? command : "all"}.js\`)
`

const withoutCommandsBut = (name) => ({
  name: "one-command",
  setup: (bundler) =>
    bundler.onResolve({ filter: /\/commands\// }, ({ path, kind }) =>
      kind === "dynamic-import" && !path.endsWith(`/commands/${name}.js`) ? { external: true } : undefined,
    ),
})

const cli = (name, plugins) =>
  build({
    ...shared,
    entryPoints: { [`main-${name}`]: "src/bin.ts" },
    outdir: "dist/cli",
    chunkNames: `${name}-[name]-[hash]`,
    plugins,
    minify: !process.env.READABLE,
    mainFields: ["module", "main"],
    external: Object.keys(dependencies).filter((dependency) => !INLINED.test(dependency)),
  })

for (const folder of ["dist/cli", "dist/lib"]) rmSync(folder, { recursive: true, force: true })

await Promise.all([
  cli("all", []),
  ...OWN_BUNDLE.map((name) => cli(name, [withoutCommandsBut(name)])),
  build({ ...shared, entryPoints: ["src/index.ts"], outdir: "dist/lib", packages: "external" }),
])
writeFileSync("dist/cli/bin.js", LAUNCHER, { mode: 0o755 })
