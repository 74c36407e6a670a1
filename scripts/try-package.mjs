// Tries the package as its users get it: from a tarball, and from a git URL of HEAD, each installed outside the checkout.
import assert from "node:assert/strict"
import { spawnSync } from "node:child_process"
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { fileURLToPath, pathToFileURL } from "node:url"

const checkout = dirname(dirname(fileURLToPath(import.meta.url)))
const { dependencies, devDependencies } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"))
const pinned = (name) => `${name}@${dependencies[name] ?? devDependencies[name]}`
const MOST_KILOBYTES = 50 * 1024

const scratch = mkdtempSync(join(tmpdir(), "dochygiene-package-"))
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }))

// The user's own rulebook or model would change the results.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("DOCHYGIENE_")))
const ours = { ...env, XDG_CONFIG_HOME: scratch, XDG_CACHE_HOME: scratch }

/** What a program printed on both streams, given that it exits as expected. */
const run = (cwd, [program, ...args], expected = 0) => {
  const options = { cwd, env: program === "npm" ? env : ours, encoding: "utf8", timeout: 600_000 }
  const { status, stdout, stderr, error } = spawnSync(program, args, options)
  assert.equal(status, expected, `${program} ${args.join(" ")} exited with ${status}\n${error ?? stdout + stderr}`)
  return stdout + stderr
}

const step = (name, body) => {
  const result = body()
  console.log(`ok  ${name}`)
  return result
}

const folderWith = (files) => {
  const folder = mkdtempSync(join(scratch, "case-"))
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), text)
  }
  return folder
}

const sampleRepository = () => {
  const folder = folderWith({ "README.md": "# Shop\n\n[Guide](gone.md)\n", "untitled.md": "Only text.\n" })
  for (const args of ["init -q", "add -A", "-c user.name=Test -c user.email=test@example.com commit -qm Start"])
    run(folder, ["git", ...args.split(" ")])
  return folder
}

const install = (...packages) => {
  const folder = folderWith({ "package.json": '{ "private": true }' })
  run(folder, ["npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...packages])
  return folder
}

const checksFrom = (consumer) => {
  const check = [join(consumer, "node_modules/.bin/dochygiene"), "check"]
  assert.match(run(sampleRepository(), check, 1), /README\.md:3 +gone\.md/)
  assert.match(run(sampleRepository(), [...check, "--format", "html"], 1), /^<!doctype html>.*gone\.md/s)
}

const consumer = step("the tarball installs", () => {
  const packed = folderWith({})
  run(checkout, ["npm", "pack", "--ignore-scripts", "--pack-destination", packed])
  return install(join(packed, readdirSync(packed)[0]), ...["effect", "typescript", "@types/node"].map(pinned))
})
for (const folder of ["examples", "scripts/consumer"]) cpSync(join(checkout, folder), consumer, { recursive: true })
const node = (...args) => run(consumer, [process.execPath, ...args])

step("check runs from the tarball", () => checksFrom(consumer))

step("the Claude Code plugin is in it", () => {
  for (const file of [".claude-plugin/marketplace.json", ".claude-plugin/plugin.json", "hooks/status.sh"])
    assert.ok(existsSync(join(consumer, "node_modules/dochygiene/integrations/claude-code", file)), file)
})

step("the Promise example", () => assert.equal(node("promise.mjs", sampleRepository()), "README.md:3: no such file\n"))

step("the steps example", () => {
  const repository = sampleRepository()
  assert.match(node("steps.mjs", repository), /^untitled: untitled\.md has no heading\nKept in memory: .*report\.json/m)
  assert.ok(!existsSync(join(repository, ".cc-os")), "the replaced service was passed over")
})

step("the replay example", () => assert.match(node("--test", "--test-reporter=tap", "replay.test.mjs"), /^# pass 1$/m))

step("types resolve, for a consumer and for the examples", () => {
  const options = "--noEmit --strict --checkJs --target es2022 --module nodenext --types node".split(" ")
  node("node_modules/typescript/bin/tsc", ...options, "types.mts", ...readdirSync(join(checkout, "examples")))
})

step("importing has no side effect", () => {
  const permission = ["--permission", "--experimental-permission"].find((flag) =>
    process.allowedNodeEnvironmentFlags.has(flag),
  )
  assert.equal(node(permission, "--allow-fs-read=*", "--no-warnings", "import-only.mjs"), "")
})

step("check runs from a git URL, in under 50 MB", () => {
  const alone = install("--allow-git=root", `git+${pathToFileURL(checkout).href}`)
  checksFrom(alone)
  const kilobytes = Number.parseInt(run(alone, ["du", "-sk", "node_modules"]), 10)
  assert.ok(kilobytes < MOST_KILOBYTES, `${kilobytes} KB`)
})
