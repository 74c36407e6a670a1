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

/** V8 crashes on damaged code, so a checksum comes first. */
const sealOf = (code) => require("node:zlib").crc32(code).toString(16).padStart(8, "0")

const recalled = (compiled) => {
  try {
    const bytes = fs.readFileSync(compiled)
    return bytes.toString("latin1", 0, 8) === sealOf(bytes.subarray(8)) ? bytes.subarray(8) : undefined
  } catch {
    return undefined
  }
}

/** Other builds and versions of Node may be in use too. */
const OTHERS_KEPT = 3

/** V8 compiles a function when it is first called, so the end of a check is the time to keep the code. */
const keep = (script, compiled) => {
  const folder = path.dirname(compiled)
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 })
    const others = fs.readdirSync(folder).flatMap((name) => (name.includes(".v8") ? path.join(folder, name) : []))
    others.sort((a, b) => fs.statSync(b).mtimeMs - fs.statSync(a).mtimeMs)
    for (const file of others.slice(OTHERS_KEPT)) fs.rmSync(file)
    const code = script.createCachedData()
    fs.writeFileSync(`${compiled}.${process.pid}`, Buffer.concat([Buffer.from(sealOf(code)), code]))
    fs.renameSync(`${compiled}.${process.pid}`, compiled)
  } catch {
    // Without a place to keep it, every start compiles.
  }
}

const run = () => {
  const [filename, compiled] = [path.join(__dirname, "main.cjs"), compiledFile()]
  const cachedData = recalled(compiled)
  const source = `(function (require, mainUrl) {${fs.readFileSync(filename, "utf8").replace(/^#!.*/, "")}\n})`
  const script = new (require("node:vm").Script)(source, { filename, cachedData })
  const isCheck = (args[0] ?? "check") === "check" && !args.some((word) => /^(-h|--help|--no-cache)$/.test(word))
  if (isCheck && (!cachedData || script.cachedDataRejected))
    process.on("exit", (code) => code <= 1 && keep(script, compiled))
  script.runInThisContext()(require, require("node:url").pathToFileURL(filename).href)
}

if (args.join(" ") !== "status" || !require("./status.cjs").printStatus()) run()
