#!/usr/bin/env node
// Becomes dist/cli/bin.js. It runs the bundle beside it, with the code that V8 compiled in an earlier run.
const fs = require("node:fs")
const { join } = require("node:path")
const { pathToFileURL } = require("node:url")
const { Script } = require("node:vm")

const command = process.argv[2] ?? "check"
const filename = join(__dirname, "main.cjs")
// V8 checks only the length of the source, so the name tells builds apart.
const compiled = join(__dirname, `${command === "status" ? "status" : "check"}-BUILD_ID-${process.versions.v8}.v8`)
const cachedData = fs.existsSync(compiled) ? fs.readFileSync(compiled) : undefined

const source = fs.readFileSync(filename, "utf8").replace(/^#!.*/, "")
const script = new Script(`(function (require, mainUrl) {${source}\n})`, { filename, cachedData })

// V8 compiles a function when it is first called, so the end of a run is the time to keep the code.
if (!cachedData && ["check", "status"].includes(command) && !process.argv.some((word) => /^(-h|--help|--no-cache)$/.test(word)))
  process.on("exit", (code) => {
    try {
      if (code > 1) return
      fs.accessSync(__dirname, fs.constants.W_OK)
      fs.writeFileSync(`${compiled}.${process.pid}`, script.createCachedData())
      fs.renameSync(`${compiled}.${process.pid}`, compiled)
    } catch {
      // An installation that is read-only compiles at every start.
    }
  })

script.runInThisContext()(require, pathToFileURL(filename).href)
