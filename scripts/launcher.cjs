#!/usr/bin/env node
// Becomes dist/cli/bin.js. It runs the bundle beside it, with the code that V8 compiled in an earlier run.
const fs = require("node:fs")
const path = require("node:path")

const args = process.argv.slice(2)

/** V8 checks only the length of the source, so the file's name tells builds apart. */
const compiledFile = () => {
  const { XDG_CACHE_HOME = "" } = process.env
  const home = path.isAbsolute(XDG_CACHE_HOME) ? XDG_CACHE_HOME : path.join(require("node:os").homedir(), ".cache")
  return path.join(home, "dochygiene", `BUILD_ID-${process.versions.v8}.v8`)
}

/** V8 compiles a function when it is first called, so the end of a check is the time to keep the code. */
const keep = (script, compiled) => {
  const folder = path.dirname(compiled)
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 })
    for (const name of fs.readdirSync(folder)) if (name.includes(".v8")) fs.rmSync(path.join(folder, name))
    fs.writeFileSync(`${compiled}.${process.pid}`, script.createCachedData())
    fs.renameSync(`${compiled}.${process.pid}`, compiled)
  } catch {
    // Without a place to keep it, every start compiles.
  }
}

const run = () => {
  const [filename, compiled] = [path.join(__dirname, "main.cjs"), compiledFile()]
  let cachedData
  try {
    cachedData = fs.readFileSync(compiled)
  } catch {
    if ((args[0] ?? "check") === "check" && !args.some((word) => /^(-h|--help|--no-cache)$/.test(word)))
      process.on("exit", (code) => code <= 1 && keep(script, compiled))
  }
  const source = `(function (require, mainUrl) {${fs.readFileSync(filename, "utf8").replace(/^#!.*/, "")}\n})`
  const script = new (require("node:vm").Script)(source, { filename, cachedData })
  script.runInThisContext()(require, require("node:url").pathToFileURL(filename).href)
}

if (args.join(" ") !== "status" || !require("./status.cjs").printStatus()) run()
