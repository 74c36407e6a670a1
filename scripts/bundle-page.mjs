// Builds what `check --format html` puts in its page.
import { readFileSync } from "node:fs"
import { build } from "esbuild"

// Every page carries a copy of the layout code, and its licence asks for the notice to go with each.
const notice = readFileSync(new URL("../LICENSE", import.meta.resolve("d3-hierarchy")), "utf8")

await build({
  entryPoints: ["page/main.ts", "page/style.css", "page/body.html"],
  loader: { ".html": "copy" },
  outdir: "dist/page",
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2022",
  // A browser reads CRLF as LF, which would change the hash that lets the script run.
  footer: { js: `/* d3-hierarchy\n${notice.replaceAll("\r", "")}*/` },
  logLevel: "warning",
})
