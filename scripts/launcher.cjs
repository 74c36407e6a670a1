#!/usr/bin/env node
// Becomes dist/cli/bin.js. It runs the bundle beside it, with the code that V8 compiled in an earlier run.
const fs = require("node:fs")
const { join } = require("node:path")

const args = process.argv.slice(2)
const filename = join(__dirname, "main.cjs")
// V8 checks only the length of the source, so the name tells builds apart.
const compiled = join(__dirname, `BUILD_ID-${process.versions.v8}.v8`)

/** V8 compiles a function when it is first called, so the end of a check is the time to keep the code. */
const keep = (script) => {
  try {
    fs.accessSync(__dirname, fs.constants.W_OK)
    fs.writeFileSync(`${compiled}.${process.pid}`, script.createCachedData())
    fs.renameSync(`${compiled}.${process.pid}`, compiled)
  } catch {
    // An installation that is read-only compiles at every start.
  }
}

const run = () => {
  const cachedData = fs.existsSync(compiled) ? fs.readFileSync(compiled) : undefined
  const source = fs.readFileSync(filename, "utf8").replace(/^#!.*/, "")
  const script = new (require("node:vm").Script)(`(function (require, mainUrl) {${source}\n})`, {
    filename,
    cachedData,
  })
  if (!cachedData && (args[0] ?? "check") === "check" && !args.some((word) => /^(-h|--help|--no-cache)$/.test(word)))
    process.on("exit", (code) => code <= 1 && keep(script))
  script.runInThisContext()(require, require("node:url").pathToFileURL(filename).href)
}

if (args.join(" ") !== "status" || !require("./status.cjs").printStatus()) run()
